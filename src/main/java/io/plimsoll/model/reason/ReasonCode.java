package io.plimsoll.model.reason;

import static io.plimsoll.model.reason.ReasonCategory.ACTION;
import static io.plimsoll.model.reason.ReasonCategory.EVICTION;
import static io.plimsoll.model.reason.ReasonCategory.GROWTH;
import static io.plimsoll.model.reason.ReasonCategory.NODE;
import static io.plimsoll.model.reason.ReasonCategory.OPERATION;
import static io.plimsoll.model.reason.ReasonCategory.PENDING_POD;
import static io.plimsoll.model.reason.ReasonCategory.SAFEGUARD;

/** The catalogue of reasons. The names are part of the API: add to them, never rename. */
public enum ReasonCode {
    SYSTEM_POD(
            EVICTION,
            "A young kube-system pod has no PodDisruptionBudget.",
            "Give its workload a PodDisruptionBudget."),
    NO_CONTROLLER(
            EVICTION,
            "Nothing is known to recreate the pod.",
            "Run it from a Deployment, StatefulSet or Job, add its owner's kind to scaleDown.recreatingOwners, select it in"
                    + " scaleDown.jobPods if it ends by itself, or annotate it"
                    + " cluster-autoscaler.kubernetes.io/safe-to-evict=true."),
    LOCAL_STORAGE(
            EVICTION,
            "The pod keeps data on the node.",
            "If the data can be lost, add an emptyDir's name to scaleDown.disposableVolumes, list the volumes in the pod's annotation"
                    + " cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes, mark the pod safe to evict, or set scaleDown.evictLocalStorage."),
    DO_NOT_EVICT(EVICTION, "An annotation forbids evicting the pod or removing the node.", "Remove the annotation."),
    RUNNING_JOB(
            EVICTION,
            "The pod belongs to a Job, and an eviction would lose its work so far.",
            "Wait for it to end, or shorten scaleDown.waitForJobs."),
    JOB_WOULD_FAIL(
            EVICTION,
            "Evicting the pod could fail its Job for good, or the CI build or workflow step that it runs.",
            "Wait for it to end. If such Jobs can start again, give them a podFailurePolicy that ignores DisruptionTarget."),
    TOLERATES_DRAIN(
            EVICTION,
            "The pod tolerates a drain's taint and cordon, so its replacement could be put back on the same node.",
            "Make its tolerations name the taints that it needs, in place of one without a key."),
    LAST_READY_POD(
            EVICTION,
            "Evicting the pod now would leave a workload of several replicas with none that is ready.",
            "Wait for another replica to be ready, or find out why none is."),
    CANNOT_START_FIRST(
            EVICTION,
            "A new pod of the Deployment cannot be started before the old one is evicted.",
            "Mend what the message names."),
    START_FIRST_NOT_PERMITTED(
            EVICTION,
            "Starting a new pod first would move the pod without an outage, but the credentials lack the role for that.",
            "Apply deploy/rbac/start-first.yaml. A Deployment that allows a surge then gets a new pod before the old one is evicted."),
    START_FIRST_UNCONFIRMED(
            EVICTION,
            "Starting a new pod first would open a PodDisruptionBudget that lets no pod be unavailable, which may mean that its pods are never to move.",
            "If the pods may move once a new one is available, annotate them plimsoll.io/start-first=true."),
    START_FIRST_FAILED(
            EVICTION,
            "A new pod that was started first did not become available, so the old one stays.",
            "Mend the cause, and wait for the next attempt. If a new pod can only come up once the old one has gone, annotate the pods plimsoll.io/start-first=false."),
    LAST_IN_ZONE(
            EVICTION,
            "The workload is spread over zones, and no node that stays in this zone has room for its last pod there.",
            "None is needed. If the workload may lose a zone, set scaleDown.mayEmptyZones."),
    DISRUPTION_BUDGET(
            EVICTION,
            "A PodDisruptionBudget allows no eviction now.",
            "Wait for its pods to be healthy, or loosen it."),
    MULTIPLE_DISRUPTION_BUDGETS(
            EVICTION,
            "Several PodDisruptionBudgets cover the pod, so Kubernetes refuses to evict it.",
            "Change their selectors so that only one covers it."),
    CANNOT_SIMULATE(
            EVICTION,
            "The pod has a constraint that Plimsoll does not model, so it is not moved and no node is bought for it.",
            "Size its node group with minSize, or drop the constraint."),
    NO_ROOM_ELSEWHERE(
            EVICTION,
            "A pod fits on no node that stays.",
            "Lower its requests, relax its constraints, or make room elsewhere."),
    MOVE_FAILED_BEFORE(
            EVICTION,
            "Moving this workload recently left a pod without a node or back on the same one, or a group without its headroom.",
            "Wait, or remove the node by request."),
    MOVED_TOO_OFTEN(
            EVICTION,
            "The workload has been moved to save money as often as the policy allows in an hour.",
            "Wait, or raise scaleDown.maxMovesPerHour."),

    ABOVE_THRESHOLD(
            NODE,
            "The node's utilisation is above the threshold.",
            "Lower its pods' requests, or raise scaleDown.utilizationThreshold."),
    MACHINE_LOCKED(NODE, "Someone has locked or protected the node's machine in the cloud.", "Lift that in the cloud."),
    AT_MIN_SIZE(NODE, "The group would fall below its minimum.", "Lower minSize."),
    HOLDS_HEADROOM(NODE, "Without the node, a group would lack slots of its headroom.", "Lower headroom.slots."),
    OUTSIDE_EVICTION_WINDOW(
            NODE,
            "The node has pods to evict, and no window for evictions is open.",
            "Wait, widen scaleDown.evictionWindows, or remove the node by request."),
    SCALE_DOWN_DISABLED(NODE, "The policy turns removal off.", "Set scaleDown.enabled."),
    NOT_UNNEEDED_LONG_ENOUGH(
            NODE,
            "The node has not been unneeded for long enough.",
            "Wait, or shorten scaleDown.unneededFor or scaleDown.unreadyFor."),
    RECENT_SCALE_UP(NODE, "The group grew a short time ago.", "Wait, or shorten scaleDown.delayAfterScaleUp."),
    DRAIN_LIMIT_REACHED(
            NODE, "As many drains are running as the policy allows.", "Wait, or raise scaleDown.maxParallelDrains."),
    DRAIN_ROLLED_BACK(NODE, "A drain of this node was rolled back a short time ago.", "Read that operation's steps."),
    WAITING_FOR_ROOM(NODE, "Nodes for its pods are on their way.", "Wait for them."),
    REPLACEABLE(
            NODE,
            "Cheaper nodes could take the node's pods, and have not been bought yet.",
            "Wait, or mend the node's other reasons."),
    REPLACEMENT_FAILED(
            NODE,
            "A replacement by cheaper nodes was recently given up.",
            "Fix what the message names, and wait. Clearing a group's back-off also ends its wait for replacements."),
    ROLLOUT_QUEUED(
            NODE,
            "A rollout is to replace the node, and has not begun with it.",
            "Wait. The rollout lists what blocks the node."),
    ROTATION_DUE(
            NODE,
            "The rotation policy wants the node replaced, and that has not begun.",
            "Wait, or mend the reasons that follow."),
    DRIFT_UNKNOWN(
            NODE,
            "The provider cannot tell whether the machine is outdated, so it is not replaced for that.",
            "Mend what the message names, or start a rollout that selects ALL."),
    AWAITING_REPAIR(
            NODE,
            "The node is unhealthy, and is replaced if it stays so.",
            "Mend the node or wait. scaleDown.unreadyFor and repair.conditions say how long."),
    REPAIR_STOPPED(
            NODE,
            "The group's new nodes keep turning unhealthy, or are due for maintenance too, so no more are bought to replace its nodes.",
            "Mend what its nodes are launched from. A new definition, or clearing the group's back-off, lets repairs go on."),
    MARK_TOO_COMMON(
            NODE,
            "A mark that the policy lists as a notice has been on more than 3 nodes and 45% of all, so it is ignored until no node has it.",
            "Take it out of interruptions.taints or interruptions.conditions, unless it really announces an interruption."),
    NODE_STARTING(NODE, "The node is not usable yet.", "Wait for it."),
    NOT_IN_A_GROUP(NODE, "No registered group lists the node's machine.", "Register its node group."),

    ROOM_EXISTS(
            PENDING_POD,
            "A node has room for the pod.",
            "Wait for the scheduler; if it stays pending, read the pod's events."),
    SCALE_UP_SETTLING(
            PENDING_POD,
            "The nodes bought for it are becoming usable one by one. More are bought once it is clear which pods they leave.",
            "Wait. It lasts at most a minute after the latest node."),
    NODE_COMING(PENDING_POD, "A node for the pod is on its way.", "Wait for it."),
    EXPENDABLE(PENDING_POD, "The pod's priority is below -10, so no node is bought for it.", "Raise its priority."),
    SCALE_UP_DELAYED(
            PENDING_POD,
            "The pod asks that no node be bought for it yet.",
            "Wait, or remove its annotation cluster-autoscaler.kubernetes.io/pod-scale-up-delay."),
    LEFT_TO_KARPENTER(
            PENDING_POD,
            "Karpenter may buy a node for the pod, and gets the first turn.",
            "Wait. To have Plimsoll buy at once, make the pod select a label that no NodePool has, or shorten scaleUp.waitForKarpenter."),
    NO_NODE_GROUPS(PENDING_POD, "The cluster has no node groups.", "Register a node group."),
    INSUFFICIENT_RESOURCES(
            PENDING_POD,
            "A new node of the group would be too small.",
            "Lower the requests, or add a group of larger nodes."),
    SELECTOR_MISMATCH(
            PENDING_POD,
            "A new node of the group would not match the pod's node selector or affinity.",
            "Correct the pod, or the labels in the group's template."),
    UNTOLERATED_TAINT(
            PENDING_POD,
            "A new node of the group would have a taint that the pod does not tolerate.",
            "Tolerate it. If something takes it off each new node, add its key to scaleUp.startupTaints."),
    HOST_PORT_TAKEN(
            PENDING_POD,
            "A DaemonSet would hold the pod's host port on a new node of the group.",
            "Give one of them another port."),
    POD_AFFINITY_UNMET(
            PENDING_POD,
            "A new node of the group would not be near the pods that the pod requires.",
            "Start those pods, or add a group in their topology domain."),
    POD_ANTI_AFFINITY(
            PENDING_POD,
            "A required anti-affinity would keep the pod off a new node of the group.",
            "Add a group in another topology domain, or make the anti-affinity preferred."),
    TOPOLOGY_SPREAD(
            PENDING_POD,
            "A topology spread constraint keeps the pod off the nodes that have room.",
            "Add a group in the emptiest domain, raise maxSkew, or use ScheduleAnyway."),
    VOLUME_UNAVAILABLE(
            PENDING_POD,
            "A claim of the pod is missing, unbound or in use, which no new node would change.",
            "Mend the PersistentVolumeClaim that the message names."),
    VOLUME_UNREACHABLE(
            PENDING_POD,
            "The pod's volume cannot be attached to, or made for, a new node of the group.",
            "Add a group in the volume's zone, or correct the labels in the group's template."),
    VOLUME_LIMIT(
            PENDING_POD,
            "A new node of the group could not attach so many volumes.",
            "Use fewer volumes, or a machine type that attaches more."),

    AT_MAX_SIZE(GROWTH, "The group is at its maximum.", "Raise maxSize."),
    AT_CLOUD_MAXIMUM(
            GROWTH,
            "The cloud's own maximum leaves no room to add a node before the old one goes.",
            "Raise the group's maximum in the cloud."),
    SURGE_LIMIT_REACHED(
            GROWTH,
            "The group has no room for another new node until an old one has gone.",
            "Wait for the nodes that are leaving."),
    LIMIT_REACHED(GROWTH, "Another node would cross a limit of the cluster.", "Raise the limit."),
    BUDGET_REACHED(
            GROWTH,
            "Another node would cross a budget that the cluster shares with others.",
            "Raise the budget, or free nodes in its clusters."),
    PRICE_UNKNOWN(
            GROWTH,
            "The group has no price, which a cost limit or a replacement needs.",
            "Set hourlyPrice, or let its cloud account price it."),
    NO_TEMPLATE(
            GROWTH,
            "The CPU and memory of the group's nodes are not known.",
            "Set template.allocatable, or start one node in the group."),
    BACKED_OFF(
            GROWTH, "Growth failed, and the slice is in back-off.", "Mend the cause, then wait or clear the back-off."),
    STOCK_OUT(GROWTH, "The cloud has no such machines now.", "Add groups of other machine types or zones."),
    QUOTA_EXCEEDED(GROWTH, "A quota of the cloud account is used up.", "Raise the quota."),
    CLOUD_ERROR(GROWTH, "The cloud refused a call, or did not answer.", "Mend what the message names."),
    PROVISION_TIMEOUT(
            GROWTH,
            "Requested nodes did not become usable in time.",
            "Find out why they do not join, or raise scaleUp.provisionTimeout."),
    NEW_NODES_CLOSED(
            GROWTH,
            "Something cordons or taints the group's new nodes while they are empty, so more would be of no use.",
            "Find out what closes them. Open one of them, or clear the back-off, and the group grows again."),
    TEMPLATE_MISMATCH(GROWTH, "Real nodes differ from the group's template.", "Correct the template."),

    OBSERVE_MODE(SAFEGUARD, "The mode is OBSERVE, so nothing is written.", "Set mode to ACTIVE."),
    REMOVAL_HELD(SAFEGUARD, "A hold stops removal.", "Wait for the hold to expire, or remove it."),
    GROWTH_HELD(SAFEGUARD, "A hold stops growth.", "Wait for the hold to expire, or remove it."),
    OTHER_AUTOSCALER(
            SAFEGUARD, "Another autoscaler manages the group.", "Take the group away from the other autoscaler."),
    KARPENTER_OVERLAP(
            SAFEGUARD,
            "Karpenter adds nodes to the cluster too, and may buy for the same pods.",
            "Give each its own pods: taint the NodePools, or have pods select a label that only one side's nodes have."),
    DUPLICATE_CLUSTER(
            SAFEGUARD, "The same cluster is registered under another name.", "Remove one of the registrations."),
    DUPLICATE_GROUP(
            SAFEGUARD, "The same group in the cloud is registered elsewhere.", "Remove one of the registrations."),
    ZONE_REBALANCING(
            SAFEGUARD,
            "The cloud evens out zones by deleting machines, so nodes go only from the fullest zone.",
            "Turn the cloud's rebalancing off, or use one group for each zone."),
    WEIGHTED_CAPACITY(
            SAFEGUARD,
            "The group's size in the cloud is not a count of machines.",
            "Size the group in machines, without weights."),
    UPGRADE_IN_PROGRESS(SAFEGUARD, "The cloud is replacing the group's machines.", "Wait for it to end."),
    ROLLOUT_STOPPED(
            SAFEGUARD,
            "A new node of a rollout failed, so no further node is replaced.",
            "Mend the group's image or template, and resume the rollout. Or cancel it."),
    ROLLOUT_PAUSED(SAFEGUARD, "Someone paused the rollout.", "Resume it, or cancel it."),
    STALE_USER_DATA(
            SAFEGUARD,
            "The stored user data is older than the group's machines, so new ones would not join.",
            "Register the group's current user data."),
    CLOUD_SETTING(
            SAFEGUARD,
            "A setting of the group in its cloud gets in the way of scaling.",
            "Change the setting that the message names."),
    DISCOVERY_FAILED(SAFEGUARD, "A discovery rule could not be carried out.", "Mend what the message names."),
    CLOUD_PRICE_UNAVAILABLE(
            SAFEGUARD,
            "The cloud's price for the group is missing or not current. Scaling goes on, with the last price or an estimate.",
            "Mend what the message names, or set the group's hourlyPrice, or set prices.fetch to false on its account."),
    NOTICES_UNAVAILABLE(
            SAFEGUARD,
            "The cloud's interruption notices cannot be read. Scaling goes on, but a machine may be taken without warning.",
            "Give the account the permission, or mend what the cloud names, or set interruptions.enabled to false."),
    STATUS_NOT_WRITTEN(
            SAFEGUARD, "The status ConfigMap could not be written. Scaling goes on.", "Mend what the message names."),
    CLUSTER_UNREACHABLE(
            SAFEGUARD, "The API server cannot be reached or refuses the credentials.", "Mend what the message names."),
    MISSING_PERMISSION(SAFEGUARD, "The credentials lack a permission.", "Grant it; deploy/rbac has the roles."),
    STALE_DATA(SAFEGUARD, "The cluster's watches are not current.", "Restore the connection to the API server."),
    DUMP_LACKS_PODS(
            SAFEGUARD,
            "The dump plainly lacks pods, so its nodes look emptier than they are.",
            "Make it again with -A and no selector. If the cluster has no other pods, send allPods=true in the form."),
    PLAN_CUT_SHORT(
            SAFEGUARD,
            "The plan ran out of steps. It does what it had found, and buys and removes nothing for the rest.",
            "Wait: later passes have less to do once that is carried out. If it lasts, relax hard affinity and spread constraints."),
    LISTING_FAILED(SAFEGUARD, "The group's machines could not be listed.", "Mend what the message names."),
    FOREIGN_GROUP(
            SAFEGUARD,
            "None of the group's machines is a node of this cluster.",
            "Check that the group belongs to this cluster."),
    AMBIGUOUS_MACHINE(
            SAFEGUARD,
            "It is not certain which node a machine is, so the machine is not deleted.",
            "Give each node the provider id of its machine, as the cloud's controller manager does, or delete the machine by hand."),
    MACHINE_NOT_LISTED(
            SAFEGUARD,
            "A Ready node's machine has left its group's listing. The listing may be incomplete, so the node still counts towards the group's bounds.",
            "Wait for the cloud to list the machine again. If it was taken out of the group, this ends after an hour."),
    BOUNDS_CONFLICT(SAFEGUARD, "The group's bounds and the cloud's have no size in common.", "Change either."),
    CLUSTER_UNHEALTHY(
            SAFEGUARD,
            "So many nodes are unready or unhealthy that none is removed.",
            "Find out what is wrong with the nodes."),

    PODS_PENDING(ACTION, "Pods are waiting for a node.", "None is needed."),
    BELOW_MIN_SIZE(ACTION, "The group is below its minimum.", "None is needed, unless other reasons keep it there."),
    HEADROOM_SHORT(
            ACTION,
            "The group has fewer free slots than its headroom asks for.",
            "None is needed, unless other reasons keep it so."),
    TEMPLATE_PROBE(
            ACTION,
            "Only what earlier nodes showed keeps pods out of the group, so one node is bought to see whether that still holds.",
            "If it will always hold, state it in the group's template, and no further node is bought to test it."),
    ABOVE_MAX_SIZE(ACTION, "The group is above its maximum.", "None is needed, unless other reasons keep it there."),
    INTERRUPTED(ACTION, "The cloud is about to take the node away.", "None is needed."),
    INTERRUPTION_SCHEDULED(
            ACTION,
            "The cloud will take the node away later, so it is replaced beforehand.",
            "None is needed, unless other reasons keep the node."),
    SURPLUS_REPLACEMENT(
            ACTION, "The group is replacing an interrupted machine whose pods have room already.", "None is needed."),
    UNHEALTHY(
            ACTION,
            "The node has been unready, or has had a bad condition, for too long.",
            "None is needed, unless other reasons keep the node."),
    UNNEEDED(ACTION, "The node has been unneeded for long enough.", "None is needed."),
    REPLACEMENT(ACTION, "Nodes are being replaced by cheaper ones.", "None is needed."),
    ROLLOUT(ACTION, "A rollout replaces the node by a new one.", "None is needed."),
    ROLLOUT_UNDONE(
            ACTION,
            "A rollout removes a node that it added, because the node failed or is no longer wanted.",
            "None is needed."),
    ROLLOUT_NODE_BROKEN(
            ACTION, "A rollout removes a node that it added, because pods do not run on it.", "None is needed."),
    WAITING_FOR_JOBS(
            ACTION,
            "Only jobs keep the node, so it takes no new pods and goes when they have ended.",
            "None is needed."),
    STARTING_PODS_FIRST(
            ACTION, "The drain starts new pods of some Deployments before it evicts the old ones.", "None is needed."),
    REQUESTED(ACTION, "Someone asked for the removal, or for the cancellation, through the API.", "None is needed."),
    NEVER_JOINED(ACTION, "The machine has not become a node in time.", "Find out why it does not join."),
    MACHINES_UNPROTECTED(
            ACTION,
            "The cloud could choose these machines if the group's size were lowered.",
            "None is needed, unless the cloud refuses to protect them."),
    RESIZED_BY_OTHERS(ACTION, "Something else resized an observed group.", "None is needed."),
    LEFTOVER_TAINT(ACTION, "The node is closed by a removal that is no longer running.", "None is needed."),

    LEFTOVER_DETACHED_POD(
            ACTION, "A pod is detached from its ReplicaSet by a drain that is no longer running.", "None is needed."),
    SETTINGS_CHANGED(OPERATION, "The settings or sizes that called for the operation have changed.", "None is needed."),
    NOTICE_WITHDRAWN(
            OPERATION, "The node's interruption is no longer announced, or has been put off.", "None is needed."),
    NODE_RECOVERED(OPERATION, "The node that was being repaired is healthy again.", "None is needed."),
    LEFT_TO_CLOUD(OPERATION, "The cloud is replacing or deleting the interrupted machine by itself.", "Wait for it."),
    REOPENED_BY_OTHERS(
            OPERATION,
            "Something else took the drain's taint or cordon off the node.",
            "To keep a node, annotate it cluster-autoscaler.kubernetes.io/scale-down-disabled=true."),
    POD_ARRIVED(
            OPERATION, "A pod was bound to the node during its drain.", "Check whether the pod tolerates every taint."),
    REPLACEMENT_POD_STARTING(
            OPERATION,
            "The pod is evicted once a new pod of its workload is available.",
            "Wait, or find out why the new pod is not ready."),
    POD_STOPPING(OPERATION, "An evicted pod has not ended yet.", "Wait for it."),
    AWAITING_PODS(
            OPERATION,
            "A rollout goes on only once its new nodes are seen to run the pods that it moved.",
            "Wait. If a pod does not become ready, read its events."),
    NEW_NODE_FAILED(
            OPERATION,
            "A new node did not come up, is not current, or does not run the pods that the old one ran.",
            "Mend the group's image or template."),
    DELETION_DELAYED(OPERATION, "An annotation on the drained node asks for more time.", "Wait for up to two minutes."),
    EVICTION_REFUSED(OPERATION, "The API server refused an eviction.", "Mend what the message names."),
    DRAIN_TIMEOUT(
            OPERATION,
            "The drain did not finish in time.",
            "Mend what it waited for, or raise scaleDown.drainTimeout."),
    ROOM_NOT_FOUND(
            OPERATION,
            "A requested removal gave up, because its pods did not get room in time or after several purchases.",
            "Mend what it waited for, or make room yourself, and request it again."),
    JOB_WAIT_TIMEOUT(
            OPERATION,
            "The node could not go in the time for which it may be closed for its jobs.",
            "Wait for the jobs to end, mend the other reasons if there are any, or raise scaleDown.waitForJobs."),
    NODE_GONE(OPERATION, "The node or its machine has gone, or is going, by other means.", "None is needed.");

    private final ReasonCategory category;
    private final String meaning;
    private final String remedy;

    ReasonCode(ReasonCategory category, String meaning, String remedy) {
        this.category = category;
        this.meaning = meaning;
        this.remedy = remedy;
    }

    public ReasonCategory category() {
        return category;
    }

    public String meaning() {
        return meaning;
    }

    public String remedy() {
        return remedy;
    }

    /** Creates a reason with this code and its usual remedy. */
    public Reason about(Subject subject, String message) {
        return new Reason(this, message, subject, null, Remedy.of(remedy));
    }
}
