package io.plimsoll.benchmark.contest;

import io.plimsoll.testing.controlplane.BarePlane;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Who may take part. The peer is the Cluster Autoscaler binary, with the kwok provider, that {@code PEER_BINARY} names. */
public enum Entrant {
    PLIMSOLL("Plimsoll"),
    REPLACING("Plimsoll, replace on"),
    PEER("Peer, default"),
    TUNED("Peer, tuned"),
    EVICTING("Peer, tuned to evict");

    private static final List<String> TUNING = List.of(
            "--scan-interval=1s",
            "--frequent-loops-enabled",
            "--scale-down-utilization-threshold=0.8",
            "--max-drain-parallelism=10",
            "--kube-client-qps=200",
            "--kube-client-burst=400");
    private static final List<String> EVICTIONS =
            List.of("--skip-nodes-with-local-storage=false", "--skip-nodes-with-custom-controller-pods=false");

    private static final String BINARY = System.getenv().getOrDefault("PEER_BINARY", "");

    private final String title;

    Entrant(String title) {
        this.title = title;
    }

    public static List<Entrant> chosen() {
        return chosenFrom(PLIMSOLL, PEER, TUNED);
    }

    /** Returns those that {@code -Dcontenders=plimsoll,peer} names, or else all of the usual ones that can run. */
    public static List<Entrant> chosenFrom(Entrant... usual) {
        String names = System.getProperty("contenders");
        List<Entrant> chosen = names == null
                ? Stream.of(usual)
                        .filter(each -> !each.isPeer() || !BINARY.isEmpty())
                        .toList()
                : Stream.of(names.split(",")).map(Entrant::named).toList();
        if (chosen.stream().anyMatch(Entrant::isPeer) && !Files.isExecutable(Path.of(BINARY))) {
            throw new IllegalArgumentException(
                    "PEER_BINARY must name a Cluster Autoscaler binary, and is '" + BINARY + "'.");
        }
        return chosen;
    }

    /** Gives each of the chosen a turn, alone on the machine. */
    public static <T> Map<Entrant, T> inTurn(BarePlane plane, Path folder, Function<Contender, T> scenario) {
        Map<Entrant, T> results = new EnumMap<>(Entrant.class);
        for (Entrant entrant : chosen()) {
            try (Contender contender = entrant.enter(plane, folder)) {
                results.put(entrant, scenario.apply(contender));
            }
        }
        return results;
    }

    /** The JVM's flags concern only Plimsoll. */
    public Contender enter(BarePlane plane, Path folder, String... jvmFlags) {
        return isPeer()
                ? new PeerContender(this, Path.of(BINARY), plane, folder)
                : new PlimsollContender(this, plane, folder, jvmFlags);
    }

    public String title() {
        return title;
    }

    public boolean isPeer() {
        return this != PLIMSOLL && this != REPLACING;
    }

    List<String> flags() {
        return switch (this) {
            case TUNED -> TUNING;
            case EVICTING -> Stream.concat(TUNING.stream(), EVICTIONS.stream()).toList();
            case PLIMSOLL, REPLACING, PEER -> List.of();
        };
    }

    private static Entrant named(String name) {
        return Stream.of(values())
                .filter(entrant -> entrant.name().equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "The contenders are %s, not '%s'.".formatted(List.of(values()), name)));
    }
}
