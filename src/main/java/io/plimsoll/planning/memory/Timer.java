package io.plimsoll.planning.memory;

/** The conditions whose duration the planner measures. The strings are stored, and must not change. */
public enum Timer {
    /** A usable node is unneeded. */
    UNNEEDED("unneeded"),
    /** A node is unready. */
    UNREADY("unready"),
    /** A node has a condition for which it is repaired. */
    BAD_CONDITION("condition"),
    /** One more generation of a slice's new nodes has turned unhealthy. */
    UNHEALTHY_GENERATION("unhealthy"),
    /** The drain of a doomed node has just been started. */
    URGENT_DRAIN_STARTED("urgent"),
    /** A node is still there although its notice's time has come, or it gives none. */
    NOTICE_DUE("due"),
    /** A mark that the policy lists has been on too many nodes, and some still have it. */
    MARK_TOO_COMMON("common"),
    /** A slice's new node has had a scheduled event too, like the one that it was to replace. */
    SUCCESSOR_SCHEDULED("scheduled"),
    /** A cheaper node could take the pods of a node. */
    REPLACEABLE("replaceable"),
    /** No drain of a replacement can start; keyed by its first old node. */
    REPLACEMENT_STALLED("stalled"),
    /** The look-ahead has refused the drain of a node. */
    LOOK_AHEAD_BACKOFF("rehearsed"),
    /** The look-ahead has refused the drain of a node that has no pod to evict. */
    EMPTY_LOOK_AHEAD_BACKOFF("rehearsed", "empty"),
    /** A PDB allows no eviction from a node that must go. */
    DISRUPTION_BUDGET_EXHAUSTED("exhausted"),
    /** A node without a known machine joined during a scale-up whose group could not be listed. */
    JOINED_UNLISTED("joined-unlisted"),
    /** Such a node is not Ready, and the listings since have shown that its machine has gone. */
    JOINED_UNLISTED_GONE("joined-unlisted", "gone"),
    /** A Job's pod is waited for. */
    JOB_WAIT("job"),
    /** The node of a drain that waits for jobs is open; keyed by the operation. */
    DRAIN_REOPENED("opened"),
    /** A requested removal has had to wait for room; keyed by the operation. */
    REQUEST_WAITING("requested"),
    /** A requested removal has bought nodes; keyed by the operation and the number of the purchase. */
    REQUEST_BOUGHT("requested", "bought"),
    /** A node is closed by a removal that no longer runs. */
    LEFTOVER_TAINT("leftover"),
    /** A pod is detached by a drain that no longer runs. */
    LEFTOVER_DETACHED_POD("leftover", "pod"),
    /** A node's machine is being deleted, or has been. */
    MACHINE_DELETED("deleted"),
    /** A Ready node's machine has left its group's listing. */
    NODE_UNLISTED("missed"),
    /** A node of a running scale-up has been seen open to pods. */
    NEW_NODE_OPENED("opened"),
    /** Karpenter may buy for pending pods; keyed by their controller and the second in which they were created. */
    LEFT_TO_KARPENTER("karpenter"),
    /** A young node was bought for pending pods. */
    BOUGHT_FOR_PODS("bought"),
    /** Something else has cordoned or tainted an empty node. */
    CLOSED_BY_OTHERS("closed"),
    /** Something closes each new node of a slice. */
    NEW_NODES_CLOSED("closing"),
    /** Those closed nodes have gone. */
    NEW_NODES_CLOSED_BACKOFF("closing", "rest"),
    /** A machine has no node. */
    UNREGISTERED("nodeless"),
    /** The Node object of a machine has been deleted. */
    NODE_LOST("lost/nodeless"),
    /** A machine without a node appeared during a scale-up of ours. */
    OWN_MACHINE("ours/nodeless"),
    /** A machine without a node has left the listing. */
    MACHINE_UNLISTED("unlisted"),
    /** The new node that is to replace a node is not known to be good yet; keyed by the old node, like the next three. */
    SUCCESSOR_AWAITED("successor"),
    /** The new node is good, and the drain of the old one cannot start. */
    SUCCESSOR_IDLE("successor", "idle"),
    /** Pods that the old node ran have not settled on the new ones. */
    SUCCESSOR_PODS_UNREADY("successor", "unready"),
    /** Those pods are all ready. */
    SUCCESSOR_PODS_READY("successor", "ready"),
    /** The pods of a replaced node are still watched; keyed by the group and that node. */
    SUCCESSOR_PODS_WATCHED("successor", "watched"),
    /** Some of those pods have failed again, and not recovered for good; keyed by the group, like the next. */
    RELAPSE("relapse"),
    /** They are all ready again. */
    RELAPSE_OVER("relapse", "over"),
    /** A rollout has lately added a node; keyed by the group, the node and its slice's definition, like the next. */
    ADDED_BY_ROLLOUT("rotation", "added"),
    /** A rollout has given a node up. */
    GIVEN_UP_BY_ROLLOUT("rotation", "given-up"),
    /** A rollout wants a node that it added removed. */
    SURPLUS_NODE("surplus"),
    /** Every node that a rollout has left is blocked. */
    ROLLOUT_BLOCKED("rollout", "blocked"),
    /** A group's rotation rests after a rollout that did not succeed. */
    ROTATION_BACKOFF("rotation", "rest"),
    /** A slice's target is unfilled with no scale-up of ours behind it. */
    UNFILLED("unfilled"),
    /** A scale-up of a slice has been sent. */
    SCALING_UP("growing"),
    /** Only a learnt template keeps pending pods out of a group. */
    TEMPLATE_DOUBTED("doubted"),
    /** No node has been bought to test that template. */
    PROBE_BACKOFF("doubted", "rest"),
    /** That template keeps no pod out. */
    PROBE_QUIET("doubted", "quiet"),
    /** A new node of a slice had no room for a headroom slot. */
    NO_SLOT("slotless"),
    /** A second new node had none either. */
    NO_SLOT_CONFIRMED("slotless", "again");

    private final String prefix;
    private final String suffix;

    /** One timer: a condition, and the node, pod, machine, slice or group of which it holds. */
    public record Key(Timer timer, String subject) {
        public String stored() {
            return timer.prefix + "/" + subject + timer.suffix;
        }
    }

    Timer(String prefix) {
        this.prefix = prefix;
        this.suffix = "";
    }

    Timer(String prefix, String suffix) {
        this.prefix = prefix;
        this.suffix = "/" + suffix;
    }

    public Key of(String... subject) {
        return new Key(this, String.join("/", subject));
    }
}
