package io.plimsoll.planning.cost;

import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.cost.BilledMachine;
import io.plimsoll.model.cost.CostChange;
import io.plimsoll.model.group.Machine;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.operation.ActionTarget;
import io.plimsoll.model.price.NodePrice;
import io.plimsoll.model.price.Offering;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.GroupState;
import io.plimsoll.planning.state.NodeState;
import io.plimsoll.planning.state.Safeguards;
import io.plimsoll.planning.state.SliceState;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the machines that a cluster pays for, and what each action would add to their cost or take from it. */
public record MachineCosts(ClusterModel model) {

    /**
     * Returns each machine that runs, with or without a node. A target that the cloud has not filled costs nothing,
     * and neither does a machine that is being deleted or a Node object that has outlived its machine.
     */
    public List<BilledMachine> running() {
        // The first registration of a cluster pays for it.
        if (!Safeguards.problems(model.snapshot(), ReasonCode.DUPLICATE_CLUSTER).isEmpty()) {
            return List.of();
        }
        List<BilledMachine> billed = new ArrayList<>();
        // Two Node objects can name one machine, and two groups can list it.
        Set<String> providerIds = new HashSet<>();
        for (NodeState node : model.nodes()) {
            if (node.managed()) {
                providerIds.add(node.machine().providerId());
                providerIds.add(Machine.normalizeProviderId(node.kubeNode().providerId()));
                if (!node.machineDeleting()) {
                    billed.add(billed(node.name(), node.group().name(), model.priceOf(node)));
                }
            }
        }
        Map<String, BilledMachine> remembered = ofUnlistedGroups();
        for (NodeState node : model.liveNodes()) {
            if (!node.managed()
                    && isNew(Machine.normalizeProviderId(node.kubeNode().providerId()), providerIds)) {
                billed.add(Optional.ofNullable(remembered.get(node.uid()))
                        .orElseGet(() -> billed(node.name(), null, model.priceOf(node))));
            }
        }
        for (SliceState slice : model.slices()) {
            for (Machine machine :
                    listsOwnMachines(slice.group()) ? slice.listed().machines() : List.<Machine>of()) {
                if (!machine.deleting()
                        && slice.nodeOf(machine).isEmpty()
                        && isNew(machine.providerId(), providerIds)) {
                    billed.add(billed(null, slice.group().name(), nextPrice(slice)));
                }
            }
        }
        return billed;
    }

    /** Returns the actions, with a cost change on each that adds or removes machines of a known price. */
    public List<Action> priced(List<Action> actions) {
        if (actions.isEmpty()) {
            return actions;
        }
        Map<List<Object>, SliceState> slices = new HashMap<>();
        model.slices().forEach(slice -> slices.put(sliceOf(slice.actionTarget()), slice));
        Map<GroupState, Integer> added = new HashMap<>();
        List<Action> priced = new ArrayList<>();
        actions.forEach(action -> priced.add(priced(action, slices.get(sliceOf(action.target())), added)));
        return List.copyOf(priced);
    }

    /**
     * Returns, by node UID, the nodes that were in a group which this owner has not listed yet. They cost what they
     * did, whether or not the cloud answers.
     */
    private Map<String, BilledMachine> ofUnlistedGroups() {
        List<GroupState> unlisted = model.groups().stream()
                .filter(group -> group.cloud().listing() == null)
                .toList();
        if (unlisted.isEmpty()) {
            return Map.of();
        }
        Map<String, Node> live = new HashMap<>();
        model.liveNodes().forEach(node -> live.put(node.uid(), node.kubeNode()));
        Map<String, BilledMachine> billed = new HashMap<>();
        for (GroupState group : unlisted) {
            SortedMap<Node, NodePrice> oldestFirst =
                    new TreeMap<>(Comparator.comparing(Node::createdAt).thenComparing(Node::name));
            model.snapshot().memory().slicesOf(group.settings().id()).forEach(slice -> {
                Function<String, List<Offering>> launchedAs = slice.launches().byMachine();
                slice.machineIds().forEach((uid, machine) -> {
                    Node node = live.get(uid);
                    if (node != null && !machine.isEmpty()) {
                        oldestFirst.put(
                                node,
                                model.prices().ofUnlistedMember(group.settings(), node, launchedAs.apply(machine)));
                    }
                });
            });
            oldestFirst.keySet().stream()
                    .limit(group.settings().prepaidNodes())
                    .toList()
                    .forEach(node -> oldestFirst.put(node, NodePrice.PREPAID));
            oldestFirst.forEach((node, price) -> billed.put(
                    node.uid(),
                    billed(node.name(), group.name(), Optional.of(price).filter(NodePrice::known))));
        }
        return billed;
    }

    /** @param added by group: the machines that the earlier actions add, less those that they remove */
    private static Action priced(Action action, @Nullable SliceState slice, Map<GroupState, Integer> added) {
        int machines = switch (action.type()) {
            case GROW -> action.count();
            case DRAIN, DELETE -> -action.count();
            default -> 0;
        };
        if (slice == null || machines == 0) {
            return action;
        }
        GroupState group = slice.group();
        int charged = group.chargedAmong(machines, added.merge(group, machines, Integer::sum) - machines);
        return slice.nodes().stream()
                .filter(node -> node.name().equals(action.target().node()))
                .findFirst()
                .map(slice.prices()::unlessPrepaid)
                .or(() -> nextPrice(slice))
                .filter(NodePrice::known)
                .map(price -> action.withCostChange(
                        new CostChange(price.hourly().multiply(BigDecimal.valueOf(charged)), price.estimated())))
                .orElse(action);
    }

    private static List<Object> sliceOf(ActionTarget target) {
        return Arrays.asList(target.nodeGroupId(), target.slice());
    }

    private static Optional<NodePrice> nextPrice(SliceState slice) {
        return Optional.of(slice.prices().next().expected()).filter(NodePrice::known);
    }

    private static BilledMachine billed(@Nullable String node, @Nullable String group, Optional<NodePrice> price) {
        return new BilledMachine(
                node,
                group,
                price.map(NodePrice::hourly).orElse(null),
                price.filter(NodePrice::estimated).isPresent(),
                price.filter(NodePrice.PREPAID::equals).isPresent());
    }

    private static boolean isNew(String providerId, Set<String> seen) {
        return providerId.isEmpty() || seen.add(providerId);
    }

    /** Returns whether the group's listing is recent, and is not that of another cluster's machines. */
    private boolean listsOwnMachines(GroupState group) {
        return !model.now().isAfter(group.cloud().listedAt().plus(ClusterState.STALE_AFTER))
                && Stream.concat(group.observeOnlyReasons().stream(), group.scaleUpBlockers().stream())
                        .map(Reason::code)
                        .noneMatch(code -> code == ReasonCode.DUPLICATE_GROUP || code == ReasonCode.FOREIGN_GROUP);
    }
}
