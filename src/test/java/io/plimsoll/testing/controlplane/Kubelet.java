package io.plimsoll.testing.controlplane;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stands in for every node's kubelet: new nodes become Ready, bound pods Running and Ready, and terminating pods go,
 * as do the pods of deleted nodes.
 */
public final class Kubelet {

    private static final Logger LOG = LoggerFactory.getLogger(Kubelet.class);
    private static final Set<Integer> OVERTAKEN = Set.of(404, 409);

    private final KubernetesClient admin;
    private final SharedIndexInformer<Node> nodes;
    private final SharedIndexInformer<Pod> pods;
    private final ScheduledExecutorService worker = Executors.newScheduledThreadPool(4, task -> {
        Thread thread = new Thread(task, "kubelet");
        thread.setDaemon(true);
        return thread;
    });

    private volatile Predicate<Pod> terminationHeld = pod -> false;
    private volatile Predicate<Pod> readinessHeld = pod -> false;
    private volatile Predicate<Node> bootHeld = node -> false;
    private volatile Duration startTime = Duration.ZERO;
    private volatile Duration stopTime = Duration.ZERO;

    /** When each pod's present wait ends, by its UID and what it waits for. */
    private final Map<String, Instant> dueAt = new ConcurrentHashMap<>();

    Kubelet(KubernetesClient admin) {
        this.admin = admin;
        nodes = admin.nodes().runnableInformer(0);
        pods = admin.pods().inAnyNamespace().runnableInformer(0);
        nodes.addEventHandler(handler(this::sync, this::syncPodsOf)).run();
        pods.addEventHandler(handler(this::sync, pod -> {})).run();
    }

    /** These pods stay terminating for as long as their node exists. Replaces the last such hold. */
    public void holdTermination(Predicate<Pod> which) {
        terminationHeld = which;
        syncAll();
    }

    /** These pods, unless already Ready, run without becoming so. Replaces the last such hold. */
    public void holdReadiness(Predicate<Pod> which) {
        readinessHeld = which;
        syncAll();
    }

    /** These nodes, unless already Ready, report no conditions. Replaces the last such hold. */
    public void holdBoot(Predicate<Node> which) {
        bootHeld = which;
        syncAll();
    }

    /** From now on a pod runs for {@code toStart} before it is Ready, and terminates for {@code toStop}, not Ready. */
    public void podsTake(Duration toStart, Duration toStop) {
        startTime = toStart;
        stopTime = toStop;
    }

    /** Lifts all holds, and lets pods start and stop at once. */
    public void release() {
        podsTake(Duration.ZERO, Duration.ZERO);
        dueAt.clear();
        terminationHeld = pod -> false;
        readinessHeld = pod -> false;
        bootHeld = node -> false;
        syncAll();
    }

    public static boolean ready(Pod pod) {
        return pod.getStatus().getConditions().stream()
                .anyMatch(condition -> condition.getType().equals("Ready")
                        && condition.getStatus().equals("True"));
    }

    private void syncAll() {
        nodes.getStore().list().forEach(node -> later(() -> sync(node)));
        pods.getStore().list().forEach(pod -> later(() -> sync(pod)));
    }

    private void syncPodsOf(Node deleted) {
        pods.getStore().list().stream()
                .filter(pod ->
                        deleted.getMetadata().getName().equals(pod.getSpec().getNodeName()))
                .forEach(this::sync);
    }

    /** A node that has conditions is left alone, so that a test can make it unready. */
    private void sync(Node node) {
        if (node.getStatus().getConditions().isEmpty() && !bootHeld.test(node)) {
            report(node, "Running", true);
        }
    }

    private void sync(Pod pod) {
        String node = pod.getSpec().getNodeName();
        if (node == null) {
            return;
        }
        boolean orphaned = nodes.getStore().getByKey(node) == null
                && admin.nodes().withName(node).get() == null;
        String phase = pod.getStatus().getPhase();
        if (orphaned || (pod.isMarkedForDeletion() && !terminationHeld.test(pod) && waited(pod, "stop", stopTime))) {
            delete(pod);
        } else if (pod.isMarkedForDeletion() && !stopTime.isZero()) {
            if (ready(pod)) {
                report(pod, phase, false);
            }
        } else if (phase.equals("Pending") || (phase.equals("Running") && !ready(pod))) {
            start(pod);
        }
    }

    private void start(Pod pod) {
        boolean ready = !readinessHeld.test(pod) && waited(pod, "start", startTime);
        if (ready || pod.getStatus().getPhase().equals("Pending")) {
            report(pod, "Running", ready);
        }
    }

    /** Returns whether the time has passed since the first such call, which has the pod looked at again then. */
    private boolean waited(Pod pod, String what, Duration time) {
        if (time.isZero()) {
            return true;
        }
        Instant due = dueAt.computeIfAbsent(pod.getMetadata().getUid() + what, key -> {
            Instant end = Instant.now().plus(time);
            Runnable again = () -> Optional.ofNullable(pods.getStore().get(pod)).ifPresent(this::sync);
            worker.schedule(() -> later(again), time.toMillis() + 10, TimeUnit.MILLISECONDS);
            return end;
        });
        return !Instant.now().isBefore(due);
    }

    private void delete(Pod pod) {
        var metadata = pod.getMetadata();
        admin.raw(
                "/api/v1/namespaces/" + metadata.getNamespace() + "/pods/" + metadata.getName(),
                "DELETE",
                Map.of("gracePeriodSeconds", 0, "preconditions", Map.of("uid", metadata.getUid())));
    }

    /** The version is a precondition: where the object has changed, another event is on its way. */
    private void report(HasMetadata object, String phase, boolean ready) {
        String patch = """
                {"metadata": {"resourceVersion": "%s"}, "status": {"phase": "%s",
                 "conditions": [{"type": "Ready", "status": "%s", "lastTransitionTime": "%s"}]}}
                """.formatted(
                        object.getMetadata().getResourceVersion(),
                        phase,
                        ready ? "True" : "False",
                        Instant.now().truncatedTo(ChronoUnit.SECONDS));
        admin.resource(object).subresource("status").patch(PatchContext.of(PatchType.STRATEGIC_MERGE), patch);
    }

    private void later(Runnable task) {
        worker.execute(() -> {
            try {
                task.run();
            } catch (KubernetesClientException e) {
                if (!OVERTAKEN.contains(e.getCode())) {
                    LOG.warn("The stand-in kubelet failed: {}", e.getMessage());
                }
            }
        });
    }

    private <T> ResourceEventHandler<T> handler(Consumer<T> changed, Consumer<T> deleted) {
        return EventHandler.<T>onChange(object -> later(() -> changed.accept(object)))
                .onDeletion(object -> later(() -> deleted.accept(object)));
    }
}
