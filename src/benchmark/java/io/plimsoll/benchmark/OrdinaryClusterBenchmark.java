package io.plimsoll.benchmark;

import static org.awaitility.Awaitility.await;

import io.fabric8.kubernetes.api.model.BindingBuilder;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.plimsoll.benchmark.contest.Entrant;
import io.plimsoll.benchmark.contest.Machines;
import io.plimsoll.benchmark.contest.Table;
import io.plimsoll.benchmark.contest.Targets;
import io.plimsoll.benchmark.live.LiveCluster;
import io.plimsoll.benchmark.live.Mesh;
import io.plimsoll.benchmark.live.StandInOperator;
import io.plimsoll.benchmark.live.Tally;
import io.plimsoll.benchmark.live.Turns;
import io.plimsoll.testing.controlplane.Kubelet;
import io.plimsoll.testing.controlplane.KwokNode;
import io.plimsoll.testing.controlplane.Workload;
import io.plimsoll.testing.market.Offer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * How far an autoscaler shrinks an ordinary cluster, and what that costs its users. Twelve nodes are about a quarter
 * full of meshed services, single replicas, an operator's pods, a Job that may not be retried, and a pod that keeps data
 * in an emptyDir. Three nodes would hold them all.
 */
class OrdinaryClusterBenchmark {
    private static final Offer MACHINE = Offer.CATALOGUE.stream()
            .filter(offer -> offer.name().equals("general-4"))
            .findFirst()
            .orElseThrow();
    private static final int NODES = 12;
    private static final int FEWEST_NODES = 3;
    private static final int JOB_SECONDS = 60;

    /** A turn ends when the Job's time is up, and no node has come or gone for this long. */
    private static final int QUIET_SECONDS = 60;

    private static final String JOB = "report";
    private static final String KEEPS_DATA = "uploads";

    /** @param seconds until the last node went */
    private record Outcome(int nodes, double seconds, Tally.Sums sums, boolean jobFailed, int dataLost) {}

    @Test
    void shrinksWithoutHarm(@TempDir Path folder) throws InterruptedException, ExecutionException {
        List<Entrant> entrants = Entrant.chosenFrom(Entrant.PLIMSOLL, Entrant.PEER, Entrant.EVICTING);
        Map<Turns.Turn, Outcome> outcomes = Turns.run("1,2,3", entrants, folder, OrdinaryClusterBenchmark::shrink);

        Table table = new Table(
                "An ordinary cluster of 12 nodes",
                "Seed",
                "Contender",
                "Nodes left",
                "After seconds",
                "Evictions",
                "Outages",
                "Seconds without a ready pod",
                "Jobs failed",
                "Volumes lost");
        Targets targets = new Targets();
        outcomes.forEach((turn, outcome) -> {
            Tally.Sums sums = outcome.sums();
            int jobsFailed = outcome.jobFailed() ? 1 : 0;
            table.row(
                    turn.seed(),
                    turn.entrant().title(),
                    outcome.nodes(),
                    Math.round(outcome.seconds()),
                    sums.evictions(),
                    sums.outages(),
                    sums.outageSeconds(),
                    jobsFailed,
                    outcome.dataLost());
            if (!turn.entrant().isPeer()) {
                String seed = ", seed " + turn.seed();
                targets.atMost("Nodes left" + seed, outcome.nodes(), FEWEST_NODES)
                        .atMost("Seconds without a ready pod" + seed, sums.outageSeconds(), 0)
                        .atMost("Jobs failed" + seed, jobsFailed, 0)
                        .atMost("Volumes lost" + seed, outcome.dataLost(), 0);
            }
        });
        table.print();
        targets.check();
    }

    private static Outcome shrink(LiveCluster cluster, long seed) {
        Workload broker = Workload.named("broker").cpu("750m").memory("2Gi");
        try (StandInOperator operator = new StandInOperator(cluster.admin(), broker, 3)) {
            // Strimzi states a minimum, since a PDB cannot read how many pods a StrimziPodSet wants.
            cluster.create(broker.minAvailable(2));
            spread(cluster, 3 + deploy(cluster), new Random(seed));
            cluster.contender().manage(List.of(MACHINE));
            double start = cluster.trial().now();
            Tally tally = cluster.tally();
            Tally.Sums before = tally.sums();
            cluster.runUntil(start + JOB_SECONDS);
            finishJob(cluster.admin());
            cluster.trial()
                    .await(
                            "the cluster to settle",
                            () -> cluster.trial().now()
                                    > Math.max(start + JOB_SECONDS, tally.lastNodeChange()) + QUIET_SECONDS);
            Job job = cluster.admin().batch().v1().jobs().withName(JOB).get();
            return new Outcome(
                    tally.nodes(),
                    Math.max(0, tally.lastNodeChange() - start),
                    tally.sums().since(before),
                    job.getStatus().getSucceeded() == null,
                    tally.evictionsOf(KEEPS_DATA));
        }
    }

    /** Creates the workloads, and returns how many pods they have. */
    private static int deploy(LiveCluster cluster) {
        List<Deployment> deployments = List.of(
                Mesh.inject(small("gateway").deployment(4)),
                Mesh.inject(small("orders").deployment(4)),
                Mesh.inject(small("search").deployment(4)),
                small("web").deployment(2),
                small("worker").deployment(2),
                Mesh.inject(medium("billing").deployment(1)),
                withEmptyDir(medium("admin").deployment(1), "/tmp"),
                medium("auth").deployment(1),
                medium("mailer").deployment(1),
                medium("wiki").deployment(1),
                medium("dashboard").deployment(1),
                withEmptyDir(medium(KEEPS_DATA).deployment(1), "/data"));
        deployments.forEach(cluster::create);
        PodTemplateSpec task = medium(JOB).deployment(1).getSpec().getTemplate();
        task.getSpec().setRestartPolicy("Never");
        cluster.create(
                small("gateway").maxUnavailable(1),
                medium("auth").minAvailable(1),
                new JobBuilder()
                        .withNewMetadata()
                        .withName(JOB)
                        .endMetadata()
                        .withNewSpec()
                        .withBackoffLimit(0)
                        .withTemplate(task)
                        .endSpec()
                        .build());
        return 1
                + deployments.stream()
                        .mapToInt(deployment -> deployment.getSpec().getReplicas())
                        .sum();
    }

    /** Deals the pods out to new nodes in a seeded order, so that every contender meets the same cluster. */
    private static void spread(LiveCluster cluster, int count, Random random) {
        KubernetesClient admin = cluster.admin();
        List<String> names =
                IntStream.range(0, NODES).mapToObj(index -> "node-" + index).toList();
        for (String name : names) {
            Node node = Machines.node(MACHINE, name);
            node.getSpec().setUnschedulable(true);
            cluster.create(node);
        }
        cluster.trial()
                .await(
                        "all pods to exist",
                        () -> cluster.trial().unschedulableAt().size() == count);
        List<Pod> pods = new ArrayList<>(admin.pods().list().getItems());
        pods.sort(Comparator.comparing(pod -> pod.getMetadata().getName()));
        Collections.shuffle(pods, random);
        for (int index = 0; index < pods.size(); index++) {
            String name = pods.get(index).getMetadata().getName();
            cluster.create(new BindingBuilder()
                    .withNewMetadata()
                    .withName(name)
                    .endMetadata()
                    .withNewTarget()
                    .withKind("Node")
                    .withName(names.get(index % NODES))
                    .endTarget()
                    .build());
        }
        cluster.create(Workload.named("logs")
                .cpu("100m")
                .nodeSelector(KwokNode.GROUP_LABEL, MACHINE.name())
                .daemonSet());
        names.forEach(name -> admin.nodes()
                .withName(name)
                .patch(PatchContext.of(PatchType.JSON_MERGE), "{\"spec\": {\"unschedulable\": null}}"));
        await("all pods to be ready")
                .pollInterval(Duration.ofSeconds(1))
                .atMost(Duration.ofMinutes(2))
                .until(() -> admin.pods().list().getItems().stream()
                                .filter(Kubelet::ready)
                                .count()
                        == count + NODES);
    }

    private static void finishJob(KubernetesClient admin) {
        admin.pods().withLabel(Workload.LABEL, JOB).list().getItems().stream()
                .filter(pod -> !pod.isMarkedForDeletion())
                .forEach(pod -> admin.resource(pod)
                        .subresource("status")
                        .patch(PatchContext.of(PatchType.JSON_MERGE), "{\"status\": {\"phase\": \"Succeeded\"}}"));
    }

    private static Workload small(String name) {
        return Workload.named(name).cpu("250m").memory("512Mi");
    }

    private static Workload medium(String name) {
        return Workload.named(name).cpu("500m").memory("1Gi");
    }

    private static Deployment withEmptyDir(Deployment deployment, String path) {
        PodSpec pod = deployment.getSpec().getTemplate().getSpec();
        pod.getVolumes()
                .add(new VolumeBuilder()
                        .withName("files")
                        .withNewEmptyDir()
                        .endEmptyDir()
                        .build());
        pod.getContainers()
                .get(0)
                .getVolumeMounts()
                .add(new VolumeMountBuilder()
                        .withName("files")
                        .withMountPath(path)
                        .build());
        return deployment;
    }
}
