package io.plimsoll.planning.cost;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.cost.BilledMachine;
import io.plimsoll.model.cost.BlockedCost;
import io.plimsoll.model.cost.Charges;
import io.plimsoll.model.cost.CostShares;
import io.plimsoll.model.cost.CostTotals;
import io.plimsoll.model.decision.Decision;
import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodShape;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** Charges each pod for what it requests of its machine. The rest of the machine's price is idle. */
public final class CostAllocator {

    /** Controllers give each pod, run or revision its own value of these labels, so the values are not kept. */
    private static final Set<String> GENERATED_LABELS = Set.of(
            "pod-template-hash",
            "pod-template-generation",
            "controller-revision-hash",
            "rollouts-pod-template-hash",
            "statefulset.kubernetes.io/pod-name",
            "apps.kubernetes.io/pod-index",
            "controller-uid",
            "job-name",
            "batch.kubernetes.io/controller-uid",
            "batch.kubernetes.io/job-name",
            "batch.kubernetes.io/job-completion-index");

    private final Snapshot snapshot;
    private final Map<String, MachineRates> ratesByNode = new HashMap<>();
    private final Map<String, Double> nodeGroups = new HashMap<>();
    private final Map<String, Double> idleByNodeGroup = new HashMap<>();
    private final Map<String, Double> namespaces = new HashMap<>();
    private final Map<String, Map<String, Double>> labels = new HashMap<>();
    private final Map<String, BlockedCost> blockedNodes = new HashMap<>();
    private CostTotals totals = CostTotals.ZERO;

    private CostAllocator(Snapshot snapshot) {
        this.snapshot = snapshot;
    }

    /** Returns what an hour of the cluster would cost, if it stayed as the decision found it. */
    public static Charges hourly(Snapshot snapshot, Decision decision) {
        CostAllocator allocator = new CostAllocator(snapshot);
        allocator.priceNodes(decision.machines());
        allocator.chargePods();
        Set<String> blocked = decision.report().nodes().stream()
                .filter(node -> node.verdict() == Verdict.BLOCKED)
                .map(NodeVerdict::name)
                .collect(Collectors.toSet());
        decision.machines().forEach(machine -> allocator.addUp(machine, blocked.contains(machine.node())));
        return allocator.charges();
    }

    private void priceNodes(List<BilledMachine> machines) {
        Map<String, BigDecimal> prices = new HashMap<>();
        for (BilledMachine machine : machines) {
            if (machine.node() != null && machine.hourlyPrice() != null) {
                prices.put(machine.node(), machine.hourlyPrice());
            }
        }
        for (Node node : snapshot.cluster().nodes()) {
            BigDecimal price = prices.get(node.name());
            if (price != null) {
                ratesByNode.put(node.name(), new MachineRates(price.doubleValue(), node.allocatable()));
            }
        }
    }

    @SuppressWarnings("IdentityHashMapUsage") // Replicas share one shape, whose hash code is slow.
    private void chargePods() {
        forEachPodOnPricedNode((pod, rates) -> rates.add(pod.demands().requests()));
        Map<PodShape, Double> byShape = new IdentityHashMap<>();
        forEachPodOnPricedNode((pod, rates) ->
                byShape.merge(pod.shape(), rates.chargeFor(pod.demands().requests()), Double::sum));
        byShape.forEach(this::charge);
    }

    /** A pod holds its room from when it is bound until it has stopped, whether or not it runs. */
    private void forEachPodOnPricedNode(BiConsumer<Pod, MachineRates> action) {
        for (Pod pod : snapshot.cluster().pods()) {
            MachineRates rates = ratesByNode.get(pod.status().node());
            if (rates != null && !pod.longTerminating(snapshot.now())) {
                action.accept(pod, rates);
            }
        }
    }

    private void charge(PodShape shape, double amount) {
        if (amount <= 0) {
            return;
        }
        namespaces.merge(shape.namespace(), amount, Double::sum);
        shape.labels().forEach((key, value) -> chargeLabel(key, value, amount));
        snapshot.cluster()
                .namespaces()
                .getOrDefault(shape.namespace(), Map.of())
                .forEach((key, value) -> {
                    if (!shape.labels().containsKey(key)) {
                        chargeLabel(key, value, amount);
                    }
                });
    }

    private void chargeLabel(String key, String value, double amount) {
        labels.computeIfAbsent(key, unused -> new HashMap<>())
                .merge(GENERATED_LABELS.contains(key) ? CostShares.OTHER : value, amount, Double::sum);
    }

    private void addUp(BilledMachine machine, boolean blocked) {
        double price = machine.hourlyPrice() == null ? 0 : machine.hourlyPrice().doubleValue();
        MachineRates rates = ratesByNode.get(machine.node());
        double idle = rates == null ? price : rates.idle();
        double estimated = machine.estimated() ? price : 0;
        totals = totals.plus(new CostTotals(
                price,
                idle,
                estimated,
                blocked ? price : 0,
                1,
                machine.hourlyPrice() == null ? 1 : 0,
                machine.prepaid() ? 1 : 0));
        String group = Objects.requireNonNullElse(machine.nodeGroup(), CostShares.UNMANAGED);
        nodeGroups.merge(group, price, Double::sum);
        idleByNodeGroup.merge(group, idle, Double::sum);
        if (blocked && machine.node() != null && machine.hourlyPrice() != null) {
            blockedNodes.put(machine.node(), new BlockedCost(price, estimated, 1));
        }
    }

    private Charges charges() {
        Map<String, CostShares> byKey = new HashMap<>();
        labels.forEach((key, values) -> byKey.put(key, new CostShares(values)));
        return new Charges(
                        totals,
                        new CostShares(nodeGroups),
                        new CostShares(idleByNodeGroup),
                        new CostShares(namespaces),
                        byKey,
                        false,
                        blockedNodes)
                .bounded();
    }
}
