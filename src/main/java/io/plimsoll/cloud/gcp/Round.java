package io.plimsoll.cloud.gcp;

import com.google.cloud.compute.v1.InstanceGroupManager;
import io.plimsoll.cloud.CloudException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * One refresh's reading of managed instance groups. It costs a list for each location, whose failure is met once.
 *
 * <p>Members cost a call for each group, so that call is left out where this round's other answers prove them: for a
 * stable group of size 0, and for a stable group whose VMs are, in a list of the whole zone, those that it had before.
 */
final class Round {
    /** With fewer known groups in a location, asking each is no dearer than listing the VMs of its zones. */
    private static final int WORTH_LISTING_VMS = 5;

    private final Compute compute;
    private final Recent<Link, Settled> settled;
    private final Map<String, Supplier<Map<String, InstanceGroupManager>>> locations = new HashMap<>();
    private final Map<String, Optional<NavigableMap<String, Long>>> zones = new HashMap<>();
    private final Map<String, Boolean> worthIt = new HashMap<>();

    /** A stable group, and the ids of its VMs and of any others whose names begin as theirs do. */
    record Settled(Mig mig, Map<String, Long> vms) {}

    Round(Compute compute, Recent<Link, Settled> settled) {
        this.compute = compute;
        this.settled = settled;
    }

    /** Empty if there is no such group. */
    Optional<Mig> mig(Link link) {
        return Optional.ofNullable(neighbours(link).get(link.name())).map(manager -> withMembers(link, manager));
    }

    /** Remembers a failure too. */
    static <T> Supplier<T> once(Supplier<T> read) {
        try {
            T value = read.get();
            return () -> value;
        } catch (CloudException failure) {
            return () -> {
                throw failure;
            };
        }
    }

    private Map<String, InstanceGroupManager> neighbours(Link link) {
        return locations
                .computeIfAbsent(
                        link.project() + "/" + link.location(),
                        key -> once(() -> compute.in(link.location()).list(link.project(), link.location()).stream()
                                .collect(Collectors.toMap(
                                        InstanceGroupManager::getName, mig -> mig, (first, second) -> second))))
                .get();
    }

    private Mig withMembers(Link link, InstanceGroupManager manager) {
        boolean stable = manager.getStatus().getIsStable();
        if (stable && manager.getTargetSize() == 0) {
            return new Mig(link, manager, List.of());
        }
        Optional<Settled> before =
                settled.find(link).filter(known -> known.mig().manager().equals(manager));
        // The VMs are read before the members, so a change between the two shows as a difference next time.
        Optional<Map<String, Long>> vms = before.flatMap(known -> vmsLike(known.mig()));
        if (vms.isPresent() && vms.get().equals(before.orElseThrow().vms())) {
            return before.orElseThrow().mig();
        }
        settled.forget(link);
        Mig mig = Mig.read(compute, link, manager);
        if (stable && mig.members().stream().allMatch(member -> member.action().equals("NONE"))) {
            Map<String, Long> own = mig.members().stream()
                    .collect(Collectors.toMap(Member::name, Member::vmId, (first, second) -> second));
            Map<String, Long> seen = new HashMap<>(vms.orElse(Map.of()));
            seen.putAll(own);
            settled.put(link, new Settled(mig, seen));
        }
        return mig;
    }

    /** The VMs that are, or by their name could be, members of the group. */
    private Optional<Map<String, Long>> vmsLike(Mig mig) {
        if (!worthListingVms(mig.link())) {
            return Optional.empty();
        }
        String prefix = VmNames.prefix(mig.manager());
        Map<String, Long> like = new HashMap<>();
        for (String zone : Definitions.zones(mig.link(), mig.manager())) {
            Optional<NavigableMap<String, Long>> all = vmsIn(mig.link().project(), zone);
            if (all.isEmpty()) {
                return Optional.empty();
            }
            like.putAll(all.get().subMap(prefix, prefix + Character.MAX_VALUE));
            mig.members().forEach(member -> like.computeIfAbsent(member.name(), all.get()::get));
        }
        return Optional.of(like);
    }

    private boolean worthListingVms(Link link) {
        return worthIt.computeIfAbsent(
                link.project() + "/" + link.location(),
                key -> neighbours(link).keySet().stream()
                                .filter(name -> settled.find(new Link(link.project(), link.location(), name))
                                        .isPresent())
                                .count()
                        >= WORTH_LISTING_VMS);
    }

    /** Empty if they cannot be listed: the permission is optional. */
    private Optional<NavigableMap<String, Long>> vmsIn(String project, String zone) {
        return zones.computeIfAbsent(project + "/" + zone, key -> {
            try {
                return Optional.of(new TreeMap<>(compute.vmIds(project, zone)));
            } catch (CloudException eachGroupIsAskedInstead) {
                return Optional.empty();
            }
        });
    }
}
