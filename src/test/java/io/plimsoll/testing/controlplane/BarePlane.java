package io.plimsoll.testing.controlplane;

import static org.awaitility.Awaitility.await;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.plimsoll.testing.CertificateAuthority;
import java.io.IOException;
import java.net.URI;
import java.util.UUID;

/**
 * A control plane of a benchmark's own. It starts with no controllers and no kubelet to take CPU or to add chance. As
 * in production, a new node is tainted {@code node.kubernetes.io/not-ready} until somebody lifts that.
 */
public final class BarePlane implements AutoCloseable {
    private final Servers servers = new Servers();
    private final KubernetesClient admin;
    private final String kubeconfig;

    public BarePlane() throws IOException {
        CertificateAuthority authority = new CertificateAuthority();
        String token = UUID.randomUUID().toString();
        String url = servers.startApiServer(authority, token, "ServiceAccount");
        admin = ControlPlane.client(url, authority, token);
        kubeconfig = KubeconfigText.server(url)
                .trusting(authority)
                .user("token", token)
                .text();
        await("the API server")
                .atMost(ControlPlane.START_TIMEOUT)
                .ignoreExceptionsInstanceOf(RuntimeException.class)
                .until(() -> {
                    servers.checkAlive();
                    return "ok".equals(admin.raw("/readyz"))
                            && admin.namespaces().withName("default").get() != null;
                });
    }

    public BarePlane withScheduler() throws IOException {
        servers.startScheduler(kubeconfig);
        return this;
    }

    /** Starts the scheduler, the controllers and a kubelet. The caller still boots the nodes. */
    public Kubelet startControllers() throws IOException {
        servers.startControllers(kubeconfig);
        Kubelet kubelet = new Kubelet(admin);
        kubelet.holdBoot(node -> true);
        return kubelet;
    }

    /** May do anything. Its namespace is {@code default}. */
    public KubernetesClient admin() {
        return admin;
    }

    /** May do anything. */
    public String kubeconfig() {
        return kubeconfig;
    }

    public URI etcd() {
        return URI.create(servers.etcd());
    }

    @Override
    public void close() {
        admin.close();
        servers.stop();
    }
}
