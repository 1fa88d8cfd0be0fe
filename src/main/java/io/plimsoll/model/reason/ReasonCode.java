package io.plimsoll.model.reason;

/** The catalogue of reasons. The names are part of the API: add to them, never rename. */
public enum ReasonCode {
    // Why a pod keeps its node.
    SYSTEM_POD("A young kube-system pod has no PodDisruptionBudget.", "Give its workload a PodDisruptionBudget."),
    NO_CONTROLLER(
            "Nothing is known to recreate the pod.",
            "Run it from a Deployment, StatefulSet or Job, or annotate it"
                    + " cluster-autoscaler.kubernetes.io/safe-to-evict=true."),
    LOCAL_STORAGE(
            "The pod keeps data on the node.",
            "List the volumes in the annotation cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes, or set"
                    + " scaleDown.evictLocalStorage."),
    DO_NOT_EVICT("An annotation forbids evicting the pod or removing the node.", "Remove the annotation."),
    DISRUPTION_BUDGET(
            "A PodDisruptionBudget allows no eviction now.", "Wait for its pods to be healthy, or loosen it."),
    MULTIPLE_DISRUPTION_BUDGETS(
            "Several PodDisruptionBudgets cover the pod, so Kubernetes refuses to evict it.",
            "Change their selectors so that only one covers it."),
    CANNOT_SIMULATE(
            "The pod has a constraint that Plimsoll does not model, so it is not moved and no node is bought for it.",
            "Size its node group with minSize, or drop the constraint."),
    NO_ROOM_ELSEWHERE(
            "A pod fits on no node that stays.", "Lower its requests, relax its constraints, or make room elsewhere."),
    MOVE_FAILED_BEFORE(
            "Moving this workload lately left a pod without a node.", "Wait, or remove the node by request."),

    // Why a node stays.
    ABOVE_THRESHOLD(
            "The node's utilisation is above the threshold.",
            "Lower its pods' requests, or raise scaleDown.utilizationThreshold."),
    AT_MIN_SIZE("The group would fall below its minimum.", "Lower minSize."),
    SCALE_DOWN_DISABLED("The policy turns removal off.", "Set scaleDown.enabled."),
    NOT_UNNEEDED_LONG_ENOUGH(
            "The node has not been unneeded for long enough.",
            "Wait, or shorten scaleDown.unneededFor or scaleDown.unreadyFor."),
    RECENT_SCALE_UP("The group grew a short time ago.", "Wait, or shorten scaleDown.delayAfterScaleUp."),
    DRAIN_LIMIT("As many drains are running as the policy allows.", "Wait, or raise scaleDown.maxParallelDrains."),
    DRAIN_ROLLED_BACK("A drain of this node was rolled back a short time ago.", "Read that operation's steps."),
    WAITING_FOR_ROOM("Nodes for its pods are on their way.", "Wait for them."),
    NODE_STARTING("The node is not usable yet.", "Wait for it."),
    NOT_IN_A_GROUP("No registered group lists the node's machine.", "Register its node group."),

    // Why a pod waits.
    ROOM_EXISTS("A node has room for the pod.", "Wait for the scheduler; if it stays pending, read the pod's events."),
    NODE_COMING("A node for the pod is on its way.", "Wait for it."),
    EXPENDABLE("The pod's priority is below -10, so no node is bought for it.", "Raise its priority."),
    NO_NODE_GROUPS("The cluster has no node groups.", "Register a node group."),
    INSUFFICIENT_RESOURCES(
            "A new node of the group would be too small.", "Lower the requests, or add a group of larger nodes."),
    SELECTOR_MISMATCH(
            "A new node of the group would not match the pod's node selector or affinity.",
            "Correct the pod, or the labels in the group's template."),
    UNTOLERATED_TAINT("A new node of the group would have a taint that the pod does not tolerate.", "Tolerate it."),

    HOST_PORT_TAKEN(
            "A DaemonSet would hold the pod's host port on a new node of the group.", "Give one of them another port."),
    POD_AFFINITY_UNMET(
            "A new node of the group would not be near the pods that the pod requires.",
            "Start those pods, or add a group in their topology domain."),
    POD_ANTI_AFFINITY(
            "A required anti-affinity would keep the pod off a new node of the group.",
            "Add a group in another topology domain, or make the anti-affinity preferred."),
    TOPOLOGY_SPREAD(
            "A topology spread constraint keeps the pod off the nodes that have room.",
            "Add a group in the emptiest domain, raise maxSkew, or use ScheduleAnyway."),
    VOLUME_UNAVAILABLE(
            "A claim of the pod is missing, unbound or in use, which no new node would change.",
            "Mend the PersistentVolumeClaim that the message names."),
    VOLUME_UNREACHABLE(
            "The pod's volume cannot be attached to, or made for, a new node of the group.",
            "Add a group in the volume's zone, or correct the labels in the group's template."),
    VOLUME_LIMIT(
            "A new node of the group could not attach so many volumes.",
            "Use fewer volumes, or a machine type that attaches more."),

    // Why a group does not grow.
    AT_MAX_SIZE("The group is at its maximum.", "Raise maxSize."),
    LIMIT_REACHED("Another node would cross a limit of the cluster.", "Raise the limit."),
    PRICE_UNKNOWN("A cost limit is set, and the group has no price to hold against it.", "Set hourlyPrice."),
    NO_TEMPLATE(
            "The CPU and memory of the group's nodes are not known.",
            "Set template.allocatable, or start one node in the group."),
    BACKED_OFF("Growth failed, and the slice is resting.", "Mend the cause, then wait or clear the back-off."),
    STOCK_OUT("The cloud has no such machines now.", "Add groups of other machine types or zones."),
    QUOTA_EXCEEDED("A quota of the cloud account is used up.", "Raise the quota."),
    CLOUD_ERROR("The cloud refused a call, or did not answer.", "Mend what the message names."),
    PROVISION_TIMEOUT(
            "Requested nodes did not become usable in time.",
            "Find out why they do not join, or raise scaleUp.provisionTimeout."),
    TEMPLATE_MISMATCH("Real nodes differ from the group's template.", "Correct the template."),

    // Why nothing is done to a group or cluster.
    OBSERVE_MODE("The mode is OBSERVE, so nothing is written.", "Set mode to ACTIVE."),
    OTHER_AUTOSCALER("Another autoscaler manages the group.", "Take the group away from the other autoscaler."),
    DUPLICATE_CLUSTER("The same cluster is registered under another name.", "Remove one of the registrations."),
    UNREACHABLE("The API server cannot be reached or refuses the credentials.", "Mend what the message names."),
    MISSING_PERMISSION("The credentials lack a permission.", "Grant it; deploy/rbac has the roles."),
    STALE_DATA("The cluster's watches are not current.", "Restore the connection to the API server."),
    LISTING_FAILED("The group's machines could not be listed.", "Mend what the message names."),
    FOREIGN_GROUP(
            "None of the group's machines is a node of this cluster.", "Check that the group belongs to this cluster."),
    BOUNDS_CONFLICT("The group's bounds and the cloud's have no size in common.", "Change either."),
    CLUSTER_UNHEALTHY("So many nodes are unready that none is removed.", "Find out why the nodes are unready."),

    // Why something is done.
    PODS_PENDING("Pods are waiting for a node.", "None is needed."),
    BELOW_MIN_SIZE("The group is below its minimum.", "None is needed, unless other reasons keep it there."),
    ABOVE_MAX_SIZE("The group is above its maximum.", "None is needed, unless other reasons keep it there."),
    UNNEEDED("The node has been unneeded for long enough.", "None is needed."),
    REQUESTED("Someone asked for it through the API.", "None is needed."),
    NEVER_JOINED("The machine has not become a node in time.", "Find out why it does not join."),
    LEFTOVER_TAINT("The node is closed by a removal that is no longer running.", "None is needed."),

    // Why an operation waits or is called off.
    SETTINGS_CHANGED("The settings that called for the operation have changed.", "None is needed."),
    POD_ARRIVED("A pod was bound to the node during its drain.", "Check whether the pod tolerates every taint."),
    POD_STOPPING("An evicted pod has not ended yet.", "Wait for it."),
    EVICTION_REFUSED("The API server refused an eviction.", "Mend what the message names."),
    DRAIN_TIMEOUT("The drain did not finish in time.", "Mend what it waited for, or raise scaleDown.drainTimeout."),
    NODE_GONE("The node or its machine went away by other means.", "None is needed.");

    private final String meaning;
    private final String remedy;

    ReasonCode(String meaning, String remedy) {
        this.meaning = meaning;
        this.remedy = remedy;
    }

    public String meaning() {
        return meaning;
    }

    public String remedy() {
        return remedy;
    }

    /** A reason with this code and its usual remedy. */
    public Reason about(Subject subject, String message) {
        return new Reason(this, message, subject, new Remedy(remedy, null));
    }
}
