package io.plimsoll.registry;

import io.plimsoll.kubernetes.ClusterAccess;
import io.plimsoll.kubernetes.kubeconfig.InvalidKubeconfigException;
import io.plimsoll.kubernetes.kubeconfig.Kubeconfig;
import io.plimsoll.registry.spec.Checks;
import io.plimsoll.registry.spec.ConnectionSpec;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/** A connection that is known to be usable, with its secrets. */
record Connection(ConnectionSpec spec, Kubeconfig kubeconfig) {

    /** Empty if something is wrong with it, which the checks then say. */
    static Optional<Connection> check(ConnectionSpec spec, Checks checks) {
        if (spec.kubeconfig() == null) {
            checks.refuse("kubeconfig", "Required: the text of a kubeconfig file.");
            return Optional.empty();
        }
        try {
            Kubeconfig kubeconfig = Kubeconfig.read(spec.kubeconfig(), spec.context(), spec.proxyUrl());
            if (kubeconfig.context().chars().anyMatch(Character::isISOControl)) {
                checks.refuse("kubeconfig", "The name of the context must not hold control characters.");
                return Optional.empty();
            }
            return Optional.of(new Connection(spec, kubeconfig));
        } catch (InvalidKubeconfigException invalid) {
            invalid.problems().forEach(problem -> checks.refuse(problem.field(), sentence(problem.message())));
            return Optional.empty();
        }
    }

    /**
     * The same for a cluster that has secrets stored. An omitted one stays only if it still goes to the same address;
     * otherwise whoever may edit a cluster could have its credentials sent to a server of their own.
     *
     * @param contextInUse the context that the stored connection resolves to
     */
    static Optional<Connection> check(ConnectionSpec sent, ConnectionSpec stored, String contextInUse, Checks checks) {
        String shownProxy = stored.withoutSecrets().proxyUrl();
        String proxyUrl = Objects.equals(sent.proxyUrl(), shownProxy) ? stored.proxyUrl() : sent.proxyUrl();
        if (sent.kubeconfig() != null) {
            return check(new ConnectionSpec(sent.kubeconfig(), sent.context(), proxyUrl), checks);
        }
        boolean sameContext = Objects.equals(sent.context(), stored.context()) || contextInUse.equals(sent.context());
        if (!sameContext || !Objects.equals(sent.withoutSecrets().proxyUrl(), shownProxy)) {
            checks.refuse(
                    "kubeconfig",
                    "Required, because " + (sameContext ? "proxyUrl" : "context")
                            + " changes: stored credentials are never sent to a new address.");
            return Optional.empty();
        }
        return check(new ConnectionSpec(stored.kubeconfig(), sent.context(), proxyUrl), checks);
    }

    ClusterAccess access() {
        return kubeconfig.access();
    }

    private static String sentence(String clause) {
        return clause.substring(0, 1).toUpperCase(Locale.ROOT) + clause.substring(1) + ".";
    }

    @Override
    public String toString() {
        return "Connection[hidden]";
    }
}
