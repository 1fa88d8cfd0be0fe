package io.plimsoll.cloud.clusterapi;

import io.plimsoll.model.group.Machine;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Stands in for Cluster API's controllers and an infrastructure provider. Like a MachineSet, it counts Machines that are
 * being deleted, and takes its surplus from those, then the marked, then the unhealthy, then the rest, each by name.
 * Before Cluster API 1.9, the marked rank with the unhealthy.
 */
final class FakeControllers {
    static final String MIN = CapiClient.GROUP + "/cluster-api-autoscaler-node-group-min-size";
    static final String MAX = CapiClient.GROUP + "/cluster-api-autoscaler-node-group-max-size";

    /** Holds the error with which each group's new Machines fail. */
    final Map<String, String> failures = new HashMap<>();

    boolean slowDeletions;
    boolean olderThan19;

    private final Store store;
    private final Map<String, Integer> launched = new HashMap<>();
    private int made = 100;

    FakeControllers(Store store) {
        this.store = store;
        store.create("Cluster", Store.yaml("metadata: {name: prod, namespace: default}"));
        String size = "capacity: {cpu: '4', memory: 16Gi, ephemeral-storage: 100Gi}";
        store.create(
                "DevMachineTemplate",
                Store.yaml("{metadata: {name: medium, namespace: default}, status: {%s}}".formatted(size)));
        store.create("DevMachinePool", Store.yaml("""
                metadata: {name: medium, namespace: default}
                status: {infrastructureMachineKind: DevMachine, %s}""".formatted(size)));
    }

    /** A group of Cluster prod that may have from 0 to 20 machines. */
    ClusterApiGroup add(String account, String kind, String namespace, String name, int running) {
        boolean pool = kind.equals(ClusterApiGroup.POOL);
        String api = store.version().equals("v1beta1") ? "apiVersion: %s/v1" : "apiGroup: %s";
        CapiObject group = store.create(kind, Store.yaml("""
                metadata: {name: %s, namespace: %s, annotations: {%s: '0', %s: '20'}}
                spec:
                  clusterName: prod
                  replicas: %d
                  template: {spec: {infrastructureRef: {%s, kind: %s, name: medium}}}
                """.formatted(
                        name,
                        namespace,
                        MIN,
                        MAX,
                        running,
                        api.formatted(Store.INFRASTRUCTURE),
                        pool ? "DevMachinePool" : "DevMachineTemplate")));
        if (!pool) {
            addSet(group, name + "-set", 0);
            setRevision(name, name + "-set", 1);
        }
        settle();
        return new ClusterApiGroup(account, namespace, pool ? null : name, pool ? name : null);
    }

    void addSet(CapiObject deployment, String name, int replicas) {
        store.create("MachineSet", Store.yaml("""
                metadata: {name: %s, namespace: %s, ownerReferences: [%s]}
                spec: {replicas: %d}""".formatted(
                        name, deployment.namespace(), owner("MachineDeployment", deployment), replicas)));
    }

    /** Acts as a change of a MachineDeployment's template does: there is a new MachineSet, so far without replicas. */
    void revise(String group, String strategy) {
        String field = store.version().equals("v1beta1")
                ? "spec: {strategy: {type: %s}}"
                : "spec: {rollout: {strategy: {type: %s}}}";
        store.patch("MachineDeployment", group, field.formatted(strategy));
        addSet(store.get("MachineDeployment", group), group + "-next", 0);
        setRevision(group, group + "-next", 2);
        settle();
    }

    void setRevision(String group, String set, int revision) {
        String patch =
                "metadata: {annotations: {machinedeployment.clusters.x-k8s.io/revision: '%d'}}".formatted(revision);
        store.patch("MachineSet", set, patch);
        store.patch("MachineDeployment", group, patch);
    }

    /** Shares out the replicas as OnDelete does: more go to the newer MachineSet, and fewer come from the older. */
    private void shareReplicas(CapiObject group, List<String> sets) {
        int wanted = group.number("/spec/replicas");
        int next = sets.size() == 1
                ? 0
                : Math.min(wanted, store.get("MachineSet", sets.get(1)).number("/spec/replicas"));
        int old = sets.size() == 1
                ? wanted
                : Math.min(wanted - next, store.get("MachineSet", sets.get(0)).number("/spec/replicas"));
        for (String set : sets) {
            store.patch(
                    "MachineSet", set, "spec: {replicas: %d}".formatted(set.endsWith("-next") ? wanted - old : old));
        }
    }

    synchronized void settle() {
        if (!slowDeletions) {
            store.all("Machine").stream()
                    .filter(CapiObject::deleting)
                    .forEach(machine -> store.patch("Machine", machine, Store.yaml("metadata: {finalizers: null}")));
        }
        for (CapiObject group : store.all("MachineDeployment")) {
            boolean revised =
                    store.all("MachineSet").stream().anyMatch(set -> set.name().equals(group.name() + "-next"));
            List<String> sets =
                    revised ? List.of(group.name() + "-set", group.name() + "-next") : List.of(group.name() + "-set");
            int generation = group.number("/metadata/generation");
            if (!group.text("/status/observedGeneration").equals("" + generation)) {
                shareReplicas(group, sets);
                store.patch(
                        "MachineDeployment",
                        group,
                        Store.yaml("status: {observedGeneration: %d, v1beta2: %s}"
                                .formatted(
                                        generation,
                                        olderThan19 || store.version().equals("v1beta2")
                                                ? "null"
                                                : "{readyReplicas: 0}")));
            }
            sets.forEach(set -> resize(group, "MachineSet", store.get("MachineSet", set), revised));
        }
        store.all("MachinePool").forEach(pool -> resize(pool, "MachinePool", pool, false));
    }

    /** Returns all of the group's Machines, sorted by name. */
    List<CapiObject> machines(String group) {
        return store.all("Machine").stream()
                .filter(machine -> group.equals(machine.labels().get("group")))
                .toList();
    }

    List<Machine> running(String group) {
        return machines(group).stream()
                .filter(machine ->
                        !machine.deleting() && !machine.text("/spec/providerID").isEmpty())
                .map(machine -> new Machine(
                        machine.name() + "/" + machine.uid(), machine.text("/spec/providerID"), null, false))
                .toList();
    }

    List<String> marked() {
        return store.all("Machine").stream()
                .filter(machine ->
                        !machine.deleting() && machine.annotations().containsKey(CapiClient.GROUP + "/delete-machine"))
                .map(CapiObject::name)
                .toList();
    }

    int launched(String group) {
        return launched.getOrDefault(group, 0);
    }

    void launch(String group, CapiObject machine) {
        launched.merge(group, 1, Integer::sum);
        store.patch("Machine", machine, Store.yaml("""
                spec: {providerID: 'dev://%1$s'}
                status: {nodeRef: {name: %1$s}, failureMessage: null, deprecated: null}""".formatted(machine.name())));
    }

    private void resize(CapiObject group, String ownerKind, CapiObject owner, boolean shared) {
        List<CapiObject> machines = machines(group.name()).stream()
                .filter(machine -> !shared || machine.controller().equals(owner.uid()))
                .toList();
        int surplus = machines.size() - (shared ? owner : group).number("/spec/replicas");
        machines.stream()
                .sorted(Comparator.comparing(this::rank).thenComparing(CapiObject::name))
                .limit(Math.max(0, surplus))
                .filter(machine -> !machine.deleting())
                .forEach(machine -> store.delete("Machine", machine));
        for (int i = surplus; i < 0; i++) {
            CapiObject machine = store.create("Machine", Store.yaml("""
                    metadata:
                      {name: %1$s-%2$d, namespace: %3$s, labels: {group: %1$s}, ownerReferences: [%4$s], finalizers: [a.test/machine]}
                    """.formatted(
                            group.name(), ++made, group.namespace(), owner(ownerKind, owner))));
            String failure = failures.get(group.name());
            if (failure == null) {
                launch(group.name(), machine);
            } else {
                String status =
                        store.version().equals("v1beta1") ? "status: %s" : "status: {deprecated: {v1beta1: %s}}";
                store.patch("Machine", machine, Store.yaml(status.formatted("{failureMessage: '" + failure + "'}")));
            }
        }
    }

    private int rank(CapiObject machine) {
        if (machine.deleting()) {
            return 0;
        }
        if (machine.annotations().containsKey(CapiClient.GROUP + "/delete-machine")) {
            return olderThan19 ? 2 : 1;
        }
        boolean unhealthy = machine.text("/status/nodeRef/name").isEmpty()
                || machine.each("/status/conditions")
                        .anyMatch(condition ->
                                condition.text("/status").matches(olderThan19 ? "False|Unknown" : "False"));
        return unhealthy ? 2 : 3;
    }

    private String owner(String kind, CapiObject owner) {
        return "{apiVersion: %s/%s, kind: %s, name: %s, uid: %s, controller: true}"
                .formatted(CapiClient.GROUP, store.version(), kind, owner.name(), owner.uid());
    }
}
