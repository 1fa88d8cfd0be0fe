package io.plimsoll.registry;

import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.ClusterLogin;
import io.plimsoll.cloud.ManagedCluster;
import io.plimsoll.kubernetes.ClusterAccess;
import io.plimsoll.kubernetes.ClusterProblem;
import java.net.URI;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How a cluster's API server is reached. */
public sealed interface Reach {

    /** With the credentials of a kubeconfig. */
    record Direct(ClusterAccess access) implements Reach {}

    /** With an address and short-lived tokens that its cloud gives. */
    record Managed(ManagedCluster cluster, @Nullable URI proxy) implements Reach {

        /** The supplier gives the newest token, at once. */
        public ClusterAccess access(ClusterLogin login, Supplier<String> token) {
            return new ClusterAccess(
                    login.server(),
                    new ClusterAccess.Trust(login.certificateAuthority(), null, false),
                    ClusterAccess.Credentials.renewing(token),
                    proxy);
        }

        public ClusterProblem problem(CloudException failure) {
            return new ClusterProblem(
                    ClusterProblem.Kind.UNREACHABLE,
                    "Cannot sign in to cluster %s through cloud account %s: %s"
                            .formatted(cluster.key(), cluster.account(), failure.getMessage()));
        }
    }
}
