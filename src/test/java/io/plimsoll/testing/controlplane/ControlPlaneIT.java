package io.plimsoll.testing.controlplane;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(ControlPlaneExtension.class)
class ControlPlaneIT {

    @Test
    void runsPodsUntilTheirNodeIsDeleted(ControlPlane plane) {
        plane.create(
                KwokNode.named("n1").build(),
                Workload.named("web").cpu("1").deployment(2),
                Workload.named("agent").daemonSet(),
                Workload.named("proxy").namespace("kube-system").mirrorPod("n1"));
        plane.awaitReady("web", 2);
        plane.awaitReady("agent", 1);
        plane.awaitReady("proxy", 1);

        plane.admin().nodes().withName("n1").delete();

        await().untilAsserted(() ->
                assertThat(plane.pods()).noneMatch(pod -> pod.getSpec().getNodeName() != null));
    }

    @Test
    void holdsAPodBackUntilItIsReleased(ControlPlane plane) {
        var pod = plane.admin().pods().withName("slow");
        plane.kubelet().holdReadiness(any -> true);
        plane.create(KwokNode.named("n1").build(), Workload.named("slow").barePod());
        await().until(() -> pod.get().getStatus().getPhase().equals("Running"));
        assertThat(Kubelet.ready(pod.get())).isFalse();

        plane.kubelet().release();
        plane.awaitReady("slow", 1);
        plane.kubelet().holdTermination(any -> true);
        pod.delete();
        await().during(Duration.ofMillis(300)).until(() -> pod.get().isMarkedForDeletion());

        plane.kubelet().release();
        await().until(() -> pod.get() == null);
    }

    @Test
    void runsAPodWithoutReadinessWhileItStartsAndStops(ControlPlane plane) {
        var pod = plane.admin().pods().withName("slow");
        List<String> states = new CopyOnWriteArrayList<>();
        plane.kubelet().podsTake(Duration.ofMillis(200), Duration.ofSeconds(1));
        try (var watch = plane.admin().pods().inform()) {
            watch.addEventHandler(EventHandler.onChange(
                    seen -> states.add((seen.isMarkedForDeletion()
                                    ? "Terminating"
                                    : seen.getStatus().getPhase()) + " " + Kubelet.ready(seen))));
            plane.create(KwokNode.named("n1").build(), Workload.named("slow").barePod());
            plane.awaitReady("slow", 1);
            pod.delete();
            await().until(() -> pod.get() == null);
        }

        assertThat(states).containsSubsequence("Running false", "Running true", "Terminating false");
    }

    @Test
    void givesEachSetOfRolesAnAccountOfItsOwn(ControlPlane plane) {
        assertThat(plane.kubeconfig(Role.OBSERVE, Role.ACT))
                .isEqualTo(plane.kubeconfig(Role.ACT, Role.OBSERVE))
                .isNotEqualTo(plane.kubeconfig(Role.OBSERVE));
    }
}
