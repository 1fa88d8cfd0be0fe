package io.plimsoll.scheduling;

import io.plimsoll.model.cluster.Pod;
import io.plimsoll.model.cluster.Resources;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Numbers the resource names of one placement, so that the most frequent check compares arrays. */
final class ResourceIndex {
    private static final Resources ONE_POD = new Resources(Map.of(Resources.PODS, 1L));

    private final List<String> names = new ArrayList<>();
    private final IdentityHashMap<Resources, Amounts> requests = new IdentityHashMap<>();

    /** The non-zero amounts of some resources, by position. */
    static final class Amounts {
        private final int[] positions;
        private final long[] amounts;

        private Amounts(int[] positions, long[] amounts) {
            this.positions = positions;
            this.amounts = amounts;
        }

        int size() {
            return positions.length;
        }

        int position(int i) {
            return positions[i];
        }

        long amount(int i) {
            return amounts[i];
        }
    }

    /** What a pod takes of a node: its requests and one pod slot. */
    Amounts takenBy(Pod pod) {
        return requests.computeIfAbsent(pod.demands().requests(), asked -> of(asked.plus(ONE_POD)));
    }

    Amounts of(Resources resources) {
        List<String> present = resources.amounts().keySet().stream()
                .filter(name -> resources.get(name) != 0)
                .toList();
        return new Amounts(
                present.stream().mapToInt(this::position).toArray(),
                present.stream().mapToLong(resources::get).toArray());
    }

    String name(int position) {
        return names.get(position);
    }

    private int position(String name) {
        if (!names.contains(name)) {
            names.add(name);
        }
        return names.indexOf(name);
    }
}
