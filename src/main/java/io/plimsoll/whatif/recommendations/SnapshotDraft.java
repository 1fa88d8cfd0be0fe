package io.plimsoll.whatif.recommendations;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.cluster.Deployments;
import io.plimsoll.model.group.Bounds;
import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.CloudView;
import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.model.group.NodeGroup;
import io.plimsoll.model.group.Schedule;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.NodeMarks;
import io.plimsoll.model.pod.DisruptionBudget;
import io.plimsoll.model.pod.EvictionSettings;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodShape;
import io.plimsoll.model.policy.CountOrPercent;
import io.plimsoll.model.policy.PodPolicy;
import io.plimsoll.model.policy.Policy;
import io.plimsoll.model.policy.SavingsPolicy;
import io.plimsoll.model.policy.ScaleDownPolicy;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.model.selector.LabelSelector;
import io.plimsoll.planning.explain.remedies.KubectlCommands;
import io.plimsoll.planning.explain.remedies.PdbCoverage;
import io.plimsoll.planning.explain.remedies.PdbRepairs;
import io.plimsoll.registry.policy.PodPolicyFields;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** Collects changes to a snapshot, and then makes them all in one copy. */
final class SnapshotDraft {
    private static final Pattern RULE = Pattern.compile("(minAvailable|maxUnavailable) (\\d{1,9})(%?)");

    private final Snapshot snapshot;
    private final Set<String> safePods = new HashSet<>();
    private final Set<String> unmarkedPods = new HashSet<>();
    private final Set<String> podsWithoutData = new HashSet<>();
    private final Set<String> disposableVolumes = new TreeSet<>();
    private final Set<String> recreatingOwners = new TreeSet<>();
    private final Set<LabelSelector> jobPods = new TreeSet<>(Comparator.comparing(LabelSelector::toString));
    private final Set<Subject> honouringTaints = new HashSet<>();
    private final Set<String> unmarkedNodes = new HashSet<>();
    private final Set<String> scalingDown = new HashSet<>();
    private final Set<String> replacing = new HashSet<>();
    private final Map<String, BigDecimal> prices = new HashMap<>();
    private final Set<String> withoutMinimum = new HashSet<>();
    private final Map<Subject, DisruptionBudget> pdbs = new LinkedHashMap<>();
    private final Set<Subject> changedPdbs = new HashSet<>();

    private boolean startFirstGranted;

    SnapshotDraft(Snapshot snapshot) {
        this.snapshot = snapshot;
        snapshot.cluster().disruptionBudgets().forEach(pdb -> pdbs.put(Subject.of(pdb), pdb));
    }

    void markSafe(Pod pod) {
        safePods.add(pod.uid());
    }

    /** Treats the pod as movable: the jobs that follow it need room on the remaining nodes, as a moved pod does. */
    void awaitEnd(Pod pod) {
        unmark(pod);
        markSafe(pod);
    }

    void countAsJobs(LabelSelector selector, List<Pod> selected) {
        jobPods.add(selector);
        selected.forEach(this::awaitEnd);
    }

    void disposeOf(String emptyDir) {
        disposableVolumes.add(emptyDir);
    }

    void disposeOfVolumes(Pod pod) {
        podsWithoutData.add(pod.uid());
    }

    void trustOwner(String kind) {
        recreatingOwners.add(kind);
    }

    /** Returns the merge patch that makes this draft's changes to the cluster's policy, or null if there are none. */
    @Nullable
    String policyPatch() {
        PodPolicy before = snapshot.policy().scaleDown().drain().pods();
        Map<String, List<String>> fields = PodPolicyFields.changed(before, extend(before));
        return fields.isEmpty()
                ? null
                : JsonMapper.shared().writeValueAsString(Map.of("policy", Map.of("scaleDown", fields)));
    }

    void unmark(Pod pod) {
        unmarkedPods.add(pod.uid());
    }

    void honourTaints(Subject workload) {
        honouringTaints.add(workload);
    }

    void grantStartFirst() {
        startFirstGranted = true;
    }

    void unmarkNode(String name) {
        unmarkedNodes.add(name);
    }

    void enableScaleDown(String group) {
        scalingDown.add(group);
    }

    /** Turns replacement on, and registers the price if one is given. */
    void replaceNodes(String group, @Nullable BigDecimal price) {
        replacing.add(group);
        if (price != null) {
            prices.put(group, price);
        }
    }

    void dropMinimum(String group) {
        withoutMinimum.add(group);
    }

    void add(DisruptionBudget pdb) {
        pdbs.put(Subject.of(pdb), pdb);
        changedPdbs.add(Subject.of(pdb));
    }

    void repair(PdbRepairs.Repair repair) {
        DisruptionBudget pdb = pdbs.getOrDefault(Subject.of(repair.pdb()), repair.pdb());
        add(new DisruptionBudget(
                pdb.namespace(),
                pdb.name(),
                requireNonNullElse(repair.selector(), pdb.selector()),
                requireNonNullElse(repair.rule(), pdb.rule()),
                pdb.status(),
                pdb.alwaysAllowsUnhealthy()));
    }

    Snapshot build() {
        ClusterState before = snapshot.cluster();
        // The planner does much of its work once for each shape, so replicas must go on sharing theirs.
        Map<PodShape, PodShape> shapes = new HashMap<>();
        ClusterState changed = before.with(
                before.nodes().stream().map(this::change).toList(),
                before.pods().stream().map(pod -> change(pod, shapes)).toList());
        if (startFirstGranted) {
            changed = changed.withDeployments(before.deploymentsOrUnknown().with(Deployments.Access.ALLOWED));
        }
        PdbCoverage coverage = new PdbCoverage(
                with(changed, changedPdbs.stream().map(pdbs::get).toList()));
        List<DisruptionBudget> counted = pdbs.values().stream()
                .map(pdb -> changedPdbs.contains(Subject.of(pdb)) ? withStatus(pdb, coverage.podsOf(pdb)) : pdb)
                .toList();
        List<NodeGroup> groups = snapshot.groups().stream().map(this::change).toList();
        return snapshot.withCluster(with(changed, counted)).withGroups(groups);
    }

    private PodPolicy extend(PodPolicy policy) {
        return new PodPolicy(
                union(policy.disposableVolumes(), disposableVolumes),
                union(policy.recreatingOwners(), recreatingOwners),
                union(policy.jobPods(), jobPods));
    }

    private static <T> List<T> union(List<T> first, Set<T> more) {
        return Stream.concat(first.stream(), more.stream()).distinct().toList();
    }

    private Node change(Node node) {
        if (!unmarkedNodes.contains(node.name())) {
            return node;
        }
        NodeMarks marks = node.marks();
        return new Node(
                node.uid(),
                node.name(),
                node.providerId(),
                node.createdAt(),
                node.labels(),
                new NodeMarks(marks.taints(), marks.cordoned(), marks.cordonedBy(), null),
                node.status());
    }

    private Pod change(Pod pod, Map<PodShape, PodShape> shapes) {
        PodShape shape = pod.shape();
        EvictionSettings eviction =
                podsWithoutData.contains(pod.uid()) ? shape.eviction().withoutLocalVolumes() : shape.eviction();
        // Marking a pod safe overwrites an annotation with the same key. Karpenter's has another key, and still wins.
        boolean overwritable = eviction.consentAnnotation().isEmpty()
                || eviction.consentAnnotation().startsWith(KubectlCommands.SAFE_TO_EVICT + "=");
        boolean safe = safePods.contains(pod.uid());
        if (unmarkedPods.contains(pod.uid()) || (safe && overwritable)) {

            eviction =
                    eviction.withConsent(safe ? EvictionSettings.Consent.SAFE : EvictionSettings.Consent.UNSTATED, "");
        }
        shape = new PodShape(
                shape.namespace(),
                shape.labels(),
                shape.controller(),
                shape.role(),
                shape.demands(),
                eviction,
                shape.startFirst(),
                shape.detachment());
        if (!honouringTaints.isEmpty() && honouringTaints.contains(Subject.workloadOf(pod))) {
            shape = shape.withDemands(shape.demands().withSpreadHonoringTaints());
        }
        return shape.equals(pod.shape()) ? pod : pod.withShape(shapes.computeIfAbsent(shape, first -> first));
    }

    private NodeGroup change(NodeGroup group) {
        GroupSettings settings = group.settings();
        BigDecimal price = prices.get(settings.name());
        boolean replace = replacing.contains(settings.name());
        boolean enable = scalingDown.contains(settings.name());
        if (enable || replace || !disposableVolumes.isEmpty() || !recreatingOwners.isEmpty()) {
            ScaleDownPolicy down = settings.policy().scaleDown();
            SavingsPolicy savings = replace ? down.savings().withReplaceEnabled() : down.savings();
            settings = settings.with(settings.mode(), with(settings.policy(), enable || down.enabled(), savings));
            settings = price == null ? settings : settings.withHourlyPrice(price);
        }
        if (!withoutMinimum.contains(settings.name())) {
            return new NodeGroup(settings, group.cloud());
        }
        return new NodeGroup(
                new GroupSettings(
                        settings.id(),
                        settings.name(),
                        settings.generation(),
                        settings.mode(),
                        0,
                        settings.maxSize(),
                        settings.priority(),
                        settings.hourlyPrice(),
                        settings.template(),
                        settings.policy(),
                        settings.ownOptions(),
                        settings.backoffClearedAt(),
                        settings.headroom(),
                        settings.schedules().stream()
                                .map(Schedule::withoutMinimum)
                                .toList(),
                        settings.prepaidNodes()),
                withoutMinimum(group.cloud()));
    }

    private static CloudView withoutMinimum(CloudView cloud) {
        CloudGroup listing = cloud.listing();
        if (listing == null || listing.bounds() == null) {
            return cloud;
        }
        return new CloudView(
                listing.withBounds(new Bounds(0, listing.bounds().maxSize())), cloud.listedAt(), cloud.failure());
    }

    private Policy with(Policy policy, boolean scalingDown, SavingsPolicy savings) {
        ScaleDownPolicy down = policy.scaleDown();
        return policy.with(new ScaleDownPolicy(
                scalingDown,
                down.utilizationThreshold(),
                down.unneededFor(),
                down.unreadyFor(),
                down.delayAfterScaleUp(),
                down.drain().with(extend(down.drain().pods())),
                down.evictionWindows(),
                savings));
    }

    private static ClusterState with(ClusterState state, List<DisruptionBudget> pdbs) {
        return new ClusterState(
                state.heardAt(),
                state.nodes(),
                state.pods(),
                state.daemonSets(),
                pdbs,
                state.controllerUids(),
                state.namespaces(),
                state.storage(),
                state.otherAutoscaler(),
                state.jobs(),
                state.deviceResources(),
                state.deployments(),
                state.karpenterPools());
    }

    /** Computes the status that Kubernetes would give a new or changed PDB, if its pods are all its replicas. */
    private static DisruptionBudget withStatus(DisruptionBudget pdb, List<Pod> covered) {
        Matcher rule = RULE.matcher(pdb.rule());
        if (!rule.matches()) {
            return pdb;
        }
        List<Pod> pods = covered.stream().filter(pod -> !pod.terminating()).toList();
        int healthy = (int) pods.stream().filter(Pod::ready).count();
        boolean percent = !rule.group(3).isEmpty();
        int figure = new CountOrPercent(Integer.parseInt(rule.group(2)), percent).of(pods.size());
        int desired = rule.group(1).equals("minAvailable") ? figure : Math.max(0, pods.size() - figure);
        return new DisruptionBudget(
                pdb.namespace(),
                pdb.name(),
                pdb.selector(),
                pdb.rule(),
                new DisruptionBudget.Status(Math.max(0, healthy - desired), pods.size(), healthy, desired),
                pdb.alwaysAllowsUnhealthy());
    }
}
