package io.plimsoll.cloud.kwok;

import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.GrowRequest;
import io.plimsoll.cloud.Provider;
import io.plimsoll.cloud.ProviderSettings;
import io.plimsoll.kubernetes.ClusterException;
import io.plimsoll.kubernetes.ClusterListener;
import io.plimsoll.kubernetes.ClusterProblem;
import io.plimsoll.kubernetes.NodeObjects;
import io.plimsoll.model.group.Machine;
import io.plimsoll.sandbox.SandboxCluster;
import io.plimsoll.testing.cloud.ProviderContract;
import io.plimsoll.testing.cloud.Rig;
import io.plimsoll.testing.controlplane.KwokNode;
import io.plimsoll.testing.simulation.GroupFixture;
import java.lang.reflect.Proxy;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

class KwokContractTest extends ProviderContract<Rig> {

    @Override
    protected Rig newRig(Clock clock, SandboxCluster nodes) {
        return new NodesAsMachines(clock, nodes);
    }

    private static final class NodesAsMachines implements Rig, ClusterListener {
        private final Clock clock;
        private final NodeObjects nodes;
        private final Map<String, Set<String>> everSeen = new HashMap<>();
        private int writesUntilLoss = -1;
        private boolean failingReads;

        NodesAsMachines(Clock clock, SandboxCluster cluster) {
            this.clock = clock;
            this.nodes = cluster.connect(this, Duration.ZERO).nodeObjects();
        }

        @Override
        public Provider open() {
            NodeObjects faulty = (NodeObjects) Proxy.newProxyInstance(
                    getClass().getClassLoader(), new Class<?>[] {NodeObjects.class}, (proxy, method, arguments) -> {
                        boolean reads = method.getName().equals("list");
                        Object answer = method.invoke(nodes, arguments);
                        if (reads ? failingReads : writesUntilLoss > 0 && --writesUntilLoss == 0) {
                            throw new ClusterException(
                                    new ClusterProblem(ClusterProblem.Kind.UNREACHABLE, "No answer."));
                        }
                        return answer;
                    });
            return new KwokProvider(() -> faulty, clock);
        }

        @Override
        public ProviderSettings addGroup(String name, int running) {
            GroupRef group = new GroupRef(name, new KwokSettings());
            new KwokProvider(() -> nodes, clock)
                    .grow(group, new GrowRequest(UUID.randomUUID(), name, 0, running, GroupFixture.NODE));
            return group.settings();
        }

        @Override
        public List<Machine> running(String group) {
            List<Machine> machines = members(group)
                    .map(node -> new Machine(node.name() + "/" + node.uid(), "", node.name(), false))
                    .toList();
            machines.forEach(machine ->
                    everSeen.computeIfAbsent(group, unused -> new HashSet<>()).add(machine.id()));
            return machines;
        }

        @Override
        public int launched(String group) {
            return everSeen.get(group).size();
        }

        @Override
        public GroupRef changeDefinition(GroupRef group) {
            return new GroupRef(
                    group.name(), group.settings(), GroupFixture.labelled(GroupFixture.NODE, "image", "2"), true);
        }

        @Override
        public boolean startOwnUpdate(String group) {
            return false;
        }

        @Override
        public void destroy(String group, String machineId) {
            members(group)
                    .filter(node -> machineId.endsWith("/" + node.uid()))
                    .forEach(node -> nodes.delete(node.name(), node.uid()));
        }

        @Override
        public void loseReplyToWrite(int nth) {
            writesUntilLoss = nth;
        }

        @Override
        public boolean lostAReply() {
            return writesUntilLoss == 0;
        }

        @Override
        public void failReads(boolean failing) {
            failingReads = failing;
        }

        /** A node is all that there is of a machine. */
        @Override
        public List<String> leftovers() {
            return List.of();
        }

        @Override
        public void settle() {}

        @Override
        public void close() {}

        @Override
        public void podUnschedulable() {}

        @Override
        public void changed() {}

        private Stream<NodeObjects.NodeMetadata> members(String group) {
            return nodes.list(KwokNode.GROUP_LABEL, Map.entry("kwok.x-k8s.io/node", "fake")).stream()
                    .filter(node -> group.equals(node.labels().get(KwokNode.GROUP_LABEL)));
        }
    }
}
