package io.plimsoll.engine;

import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.Provider;
import io.plimsoll.kubernetes.ClusterConnection;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;

/** The cloud accounts in use on this replica. Groups of any number of clusters share one. */
final class Accounts {
    private final Ports ports;
    private final Map<String, Account> open = new HashMap<>();

    Accounts(Ports ports) {
        this.ports = ports;
    }

    synchronized Subscription subscribe(
            UUID clusterId, GroupRef group, Supplier<ClusterConnection> cluster, Subscription.Listener listener) {
        Account account = open.computeIfAbsent(
                group.settings().account(clusterId), name -> new Account(name, provider(group, cluster), ports));
        Subscription subscription =
                new Subscription(account, group, listener, ports.clock().instant());
        account.add(subscription);
        return subscription;
    }

    synchronized void unsubscribe(Subscription subscription) {
        Account account = subscription.account();
        if (account.remove(subscription)) {
            open.remove(account.name());
        }
    }

    private Provider provider(GroupRef group, Supplier<ClusterConnection> cluster) {
        return ports.providers().stream()
                .flatMap(factory -> factory.open(group.settings(), cluster).stream())
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("No provider serves group " + group.name()));
    }
}
