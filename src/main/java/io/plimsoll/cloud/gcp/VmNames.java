package io.plimsoll.cloud.gcp;

import com.google.cloud.compute.v1.InstanceGroupManager;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Names new VMs as their group would. */
final class VmNames {
    private static final String CHARACTERS = "0123456789bcdfghjklmnpqrstvwxz";
    private static final int SUFFIX = 4;

    private VmNames() {}

    /** A base name may end in a pattern for numbering, such as {@code -###[1]}. */
    static String prefix(InstanceGroupManager mig) {
        return mig.getBaseInstanceName().replaceFirst("-?#.*", "") + "-";
    }

    /** The same for the same request, so that Compute Engine could not carry it out twice. */
    static List<String> next(Mig mig, UUID request, int count) {
        SplittableRandom random =
                new SplittableRandom(request.getMostSignificantBits() ^ request.getLeastSignificantBits());
        Set<String> taken = mig.members().stream().map(Member::name).collect(Collectors.toSet());
        String prefix = prefix(mig.manager());
        return Stream.generate(() -> prefix + suffix(random))
                .filter(name -> !taken.contains(name))
                .distinct()
                .limit(count)
                .toList();
    }

    private static String suffix(SplittableRandom random) {
        return random.ints(SUFFIX, 0, CHARACTERS.length())
                .mapToObj(index -> CHARACTERS.substring(index, index + 1))
                .collect(Collectors.joining());
    }
}
