package io.plimsoll.whatif.recommendations;

import static java.util.Objects.requireNonNull;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.group.CloudBoundSettings;
import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.NodeGroup;
import io.plimsoll.model.pod.DisruptionBudget;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.reason.Harm;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCategory;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Remedy;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.planning.Planner;
import io.plimsoll.planning.explain.remedies.PdbCoverage;
import io.plimsoll.planning.explain.remedies.PdbProposals;
import io.plimsoll.planning.explain.remedies.PdbRepairs;
import io.plimsoll.planning.explain.remedies.PodWorkloads;
import io.plimsoll.whatif.simulation.SimulationResult;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Maps the reasons that keep a node to their fixes. Reasons with the same fix get the same object. */
final class FixCatalog {
    /** These say why starting a new pod first does not open a PDB. Loosening the PDB makes that needless. */
    private static final Set<ReasonCode> UNOPENED_PDB = EnumSet.of(
            ReasonCode.CANNOT_START_FIRST, ReasonCode.START_FIRST_UNCONFIRMED, ReasonCode.START_FIRST_FAILED);

    private final Snapshot snapshot;
    private final Set<Harm> unwanted;
    private final PdbProposals pdbProposals;
    private final PdbRepairs repairs;
    private final LastingFixes lasting;
    private final Map<Subject, Pod> pods = new HashMap<>();
    private final Map<Subject, DisruptionBudget> pdbs = new HashMap<>();
    private final Map<Key, Fix> known = new HashMap<>();

    private record Key(Fix.Kind kind, Subject subject) {}

    FixCatalog(Snapshot snapshot, Set<Harm> unwanted) {
        this.unwanted = unwanted;
        this.snapshot = snapshot;
        PdbCoverage coverage = new PdbCoverage(snapshot.cluster());
        this.pdbProposals = new PdbProposals(coverage);
        this.repairs = new PdbRepairs(coverage);
        this.lasting = new LastingFixes(snapshot);
        snapshot.cluster().pods().forEach(pod -> pods.put(Subject.of(pod), pod));
        snapshot.cluster().disruptionBudgets().forEach(pdb -> pdbs.put(Subject.of(pdb), pdb));
    }

    /** Returns all the fixes that the node needs in order to be removed, or none if one of its reasons has no fix. */
    Set<Fix> neededBy(NodeVerdict node) {
        List<Reason> reasons = node.reasons().stream()
                .filter(reason -> reason.code() != ReasonCode.START_FIRST_NOT_PERMITTED || namesKnownDeployment(reason))
                .toList();
        Set<ReasonCode> codes = reasons.stream().map(Reason::code).collect(Collectors.toSet());
        List<Reason> causes = reasons.stream()
                .filter(reason -> !followsFromAnother(reason, codes) && !keepsNoNode(reason))
                .toList();
        Predicate<Reason> acceptable = reason ->
                fixable(reason) && Collections.disjoint(remedyOf(reason).harms(), unwanted);
        return causes.stream().allMatch(acceptable)
                ? causes.stream().flatMap(this::fixesFor).collect(Collectors.toSet())
                : Set.of();
    }

    /** Whether fixing another reason may resolve this one too. If it does not, the next simulation shows it alone. */
    private static boolean followsFromAnother(Reason reason, Set<ReasonCode> codes) {
        // Room is bought for a node above its group's maximum only once nothing else blocks that node.
        boolean roomMayCome =
                codes.contains(ReasonCode.TOPOLOGY_SPREAD) || codes.stream().anyMatch(Planner.CAUSES::requiresRoom);
        return (reason.code() == ReasonCode.NO_ROOM_ELSEWHERE && roomMayCome)
                || (reason.code() == ReasonCode.DISRUPTION_BUDGET
                        && (codes.contains(ReasonCode.MULTIPLE_DISRUPTION_BUDGETS)
                                || codes.contains(ReasonCode.START_FIRST_NOT_PERMITTED)))
                || (UNOPENED_PDB.contains(reason.code()) && codes.contains(ReasonCode.DISRUPTION_BUDGET));
    }

    /** Only then can a simulation show what the role would free. */
    private boolean namesKnownDeployment(Reason reason) {
        Subject deployment = reason.subject();
        return snapshot.cluster()
                .deploymentsOrUnknown()
                .find(requireNonNull(deployment.namespace()), deployment.name())
                .isPresent();
    }

    /** Whether the reason only says why the node should go, or why no cheaper one is bought. It needs no fix. */
    private static boolean keepsNoNode(Reason reason) {
        return reason.code() == ReasonCode.REPLACEMENT_FAILED
                || reason.code() == ReasonCode.REPLACEABLE
                || reason.code().category() == ReasonCategory.GROWTH
                || reason.code().category() == ReasonCategory.ACTION;
    }

    private static Remedy remedyOf(Reason reason) {
        return reason.code() == ReasonCode.AT_MIN_SIZE
                ? reason.remedy().withHarms(Set.of(Harm.LESS_SPARE_CAPACITY))
                : reason.remedy();
    }

    private boolean asksToAwait(Reason reason) {
        Pod pod = pods.get(reason.subject());
        return pod != null && PodWorkloads.endsByItself(pod) && reason.code() != ReasonCode.MULTIPLE_DISRUPTION_BUDGETS;
    }

    private boolean fixable(Reason reason) {
        if (asksToAwait(reason)
                && snapshot.policy().scaleDown().savings().waitForJobs().isZero()) {
            return false;
        }
        return switch (reason.code()) {
            case AT_MIN_SIZE, SCALE_DOWN_DISABLED, TOPOLOGY_SPREAD, START_FIRST_NOT_PERMITTED -> true;
            case SYSTEM_POD, NO_CONTROLLER, LOCAL_STORAGE, DO_NOT_EVICT, MULTIPLE_DISRUPTION_BUDGETS ->
                reason.remedy().manifest() != null || reason.remedy().command() != null;
            case DISRUPTION_BUDGET ->
                pdbs.containsKey(reason.subject()) && pdbs.get(reason.subject()).neverAllows();
            default -> false;
        };
    }

    /** Prefers the fixes that outlast the pod, unless they do an unwanted harm. */
    private Stream<Fix> fixesFor(Reason reason) {
        Pod pod = pods.get(reason.subject());
        List<Fix> preferred = pod == null || reason.code() == ReasonCode.MULTIPLE_DISRUPTION_BUDGETS
                ? List.of()
                : lasting.of(reason, pod);
        return preferred.isEmpty() || preferred.stream().anyMatch(fix -> !Collections.disjoint(fix.harms(), unwanted))
                ? directFixesFor(reason)
                : preferred.stream();
    }

    private Stream<Fix> directFixesFor(Reason reason) {
        if (asksToAwait(reason)) {
            return Stream.of(awaitEnd(reason));
        }
        return switch (reason.code()) {
            case SYSTEM_POD ->
                Stream.of(pdbProposals
                        .proposeFor(pod(reason))
                        .map(proposal -> addPdb(reason, proposal))
                        .orElseGet(() -> markSafe(reason)));
            case NO_CONTROLLER, LOCAL_STORAGE -> Stream.of(markSafe(reason));
            case DO_NOT_EVICT -> Stream.of(unmark(reason));
            case DISRUPTION_BUDGET ->
                Stream.of(repair(reason, repairs.loosen(requireNonNull(pdbs.get(reason.subject())))));
            case MULTIPLE_DISRUPTION_BUDGETS ->
                repairs.removeOverlap(pod(reason)).stream().map(each -> repair(reason, each));
            case TOPOLOGY_SPREAD -> Stream.of(honourTaints(reason));
            case SCALE_DOWN_DISABLED -> Stream.of(enableScaleDown(reason));
            case AT_MIN_SIZE -> Stream.of(lowerMinimum(reason));
            case START_FIRST_NOT_PERMITTED -> Stream.of(grantStartFirst(reason));
            default -> throw new IllegalArgumentException(reason.code() + " has no fix");
        };
    }

    private Fix grantStartFirst(Reason reason) {
        String summary =
                "Apply deploy/rbac/start-first.yaml in %s, so that new pods are started before the old ones are evicted.";
        return fix(
                        Fix.Kind.GRANT_START_FIRST,
                        Subject.cluster(snapshot.settings().name()),
                        summary)
                .with(reason.code(), reason.remedy(), SnapshotDraft::grantStartFirst);
    }

    private Fix addPdb(Reason reason, PdbProposals.Proposal proposal) {
        String summary = "Give %s a PodDisruptionBudget, so that its pods can move however young they are.";
        return fix(Fix.Kind.ADD_PDB, PodWorkloads.of(pod(reason)), summary)
                .with(reason.code(), reason.remedy(), draft -> draft.add(proposal.pdb()));
    }

    private Fix markSafe(Reason reason) {
        Pod pod = pod(reason);
        String summary = pod.controller().isEmpty()
                ? "Mark %s safe to evict."
                : "Mark the pods of %s safe to evict, in its template too.";
        return fix(Fix.Kind.MARK_SAFE, PodWorkloads.of(pod), summary)
                .with(reason.code(), reason.remedy(), draft -> draft.markSafe(pod));
    }

    private Fix awaitEnd(Reason reason) {
        Pod pod = pod(reason);
        String summary = "Annotate " + (pod.controller().isEmpty() ? "%s" : "the pods of %s")
                + " safe-to-evict=on-completion, and have the next ones made so. The node goes when the work has ended.";
        return fix(Fix.Kind.AWAIT_END, PodWorkloads.of(pod), summary)
                .with(reason.code(), reason.remedy(), draft -> draft.awaitEnd(pod));
    }

    private Fix unmark(Reason reason) {
        Subject subject = reason.subject();
        if (subject.namespace() == null) {
            return fix(Fix.Kind.UNMARK, subject, "Remove the annotation that keeps %s.")
                    .with(reason.code(), reason.remedy(), draft -> draft.unmarkNode(subject.name()));
        }
        Pod pod = pod(reason);
        String summary = pod.controller().isEmpty()
                ? "Remove the annotation that forbids evicting %s."
                : "Remove the annotation that forbids evicting the pods of %s, from its template too.";
        return fix(Fix.Kind.UNMARK, PodWorkloads.of(pod), summary)
                .with(reason.code(), reason.remedy(), draft -> draft.unmark(pod));
    }

    private Fix repair(Reason reason, PdbRepairs.Repair repair) {
        Subject pdb = Subject.of(repair.pdb());
        Fix fix;
        if (repair.rule() != null) {
            fix = fix(Fix.Kind.LOOSEN_PDB, pdb, "Change %s to " + repair.rule() + ".");
        } else if (repair.deletes()) {
            fix = fix(Fix.Kind.REMOVE_PDB_OVERLAP, pdb, "Delete %s. Each of its pods has another budget.");
        } else {
            fix = fix(Fix.Kind.REMOVE_PDB_OVERLAP, pdb, "Narrow %s to the pods that have no budget of their own.");
        }
        return fix.with(
                reason.code(),
                Remedy.of(reason.code().remedy())
                        .withCommand(repair.command())
                        .withHarms(Set.copyOf(reason.remedy().harms())),
                draft -> draft.repair(repair));
    }

    private Fix honourTaints(Reason reason) {
        String summary = "Set nodeTaintsPolicy: Honor on the topology spread constraints of %s.";
        return fix(Fix.Kind.HONOUR_TAINTS, reason.subject(), summary)
                .with(reason.code(), reason.remedy(), draft -> draft.honourTaints(reason.subject()));
    }

    private Fix enableScaleDown(Reason reason) {
        Subject group = reason.subject();
        return fix(Fix.Kind.ENABLE_SCALE_DOWN, group, "Set scaleDown.enabled to true for %s.")
                .with(reason.code(), reason.remedy(), draft -> draft.enableScaleDown(group.name()));
    }

    /** Simulates the group without a minimum, and then recommends the number of nodes that stayed. */
    private Fix lowerMinimum(Reason reason) {
        String name = reason.subject().name();
        return fix(Fix.Kind.LOWER_MINIMUM, reason.subject(), result -> lowerMinimumSummary(name, result))
                .with(reason.code(), remedyOf(reason), draft -> draft.dropMinimum(name))
                .carriedOutBy(
                        result -> cloudsMinimum(name, result).map(where -> where.lowerMinimum(staying(name, result))));
    }

    private NodeGroup group(String name) {
        return snapshot.groups().stream()
                .filter(each -> each.settings().name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static int staying(String group, SimulationResult result) {
        return (int) result.nodes().stream()
                .filter(node -> group.equals(node.nodeGroup()))
                .filter(node -> node.verdict() != Verdict.UNNEEDED && node.verdict() != Verdict.DRAINING)
                .count();
    }

    /** Returns where the cloud's own minimum is set, if that is above the number of nodes that stay. */
    private Optional<CloudBoundSettings> cloudsMinimum(String name, SimulationResult result) {
        return Optional.ofNullable(group(name).cloud().listing())
                .filter(listing -> listing.bounds() != null && listing.bounds().minSize() > staying(name, result))
                .map(CloudGroup::boundSettingsOrUnknown);
    }

    private String lowerMinimumSummary(String name, SimulationResult result) {
        NodeGroup group = group(name);
        CloudGroup listing = group.cloud().listing();
        int staying = staying(name, result);
        String cloudsToo = cloudsMinimum(name, result)
                .map(where -> ", in the cloud too: " + where.minimum().title())
                .orElse("");
        String ofSchedule = group.settings()
                .scheduleAt(snapshot.now())
                .filter(schedule -> schedule.minSize() != null)
                .map(schedule -> "schedule " + schedule.name() + " of ")
                .orElse("");
        int minSize = group.settings().boundsWithin(listing, snapshot.now()).minSize();
        return "Lower minSize of %sNodeGroup %s from %d to %d%s."
                .formatted(ofSchedule, name, minSize, staying, cloudsToo);
    }

    /** Gets or creates a fix. The subject replaces {@code %s} in the summary. */
    private Fix fix(Fix.Kind kind, Subject subject, String summary) {
        return fix(kind, subject, result -> summary.replace("%s", subject.toString()));
    }

    private Fix fix(Fix.Kind kind, Subject subject, Function<SimulationResult, String> summary) {
        return known.computeIfAbsent(new Key(kind, subject), key -> new Fix(kind, subject, summary));
    }

    private Pod pod(Reason reason) {
        return requireNonNull(pods.get(reason.subject()));
    }
}
