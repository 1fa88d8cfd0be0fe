package io.plimsoll.sandbox;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.model.node.Resources;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.pod.ControllerRef;
import io.plimsoll.model.pod.Deployment;
import io.plimsoll.model.pod.EvictionSettings;
import io.plimsoll.model.pod.HostPort;
import io.plimsoll.model.pod.InterPodConstraints;
import io.plimsoll.model.pod.JobRetries;
import io.plimsoll.model.pod.NodeConstraints;
import io.plimsoll.model.pod.PodAffinityTerm;
import io.plimsoll.model.pod.PodShape;
import io.plimsoll.model.pod.SchedulingDemands;
import io.plimsoll.model.pod.SpreadConstraint;
import io.plimsoll.model.pod.Toleration;
import io.plimsoll.model.selector.LabelSelector;
import io.plimsoll.model.selector.NodeSelectorTerm;
import io.plimsoll.model.selector.Requirement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Describes the pods of one controller. Unless told otherwise they belong to a ReplicaSet and request nothing. */
public final class Workload {
    private static final String TEMPLATE_HASH = "5d8f7c9b6";

    private final String name;
    private final List<Requirement> selector = new ArrayList<>();
    private final List<Toleration> tolerations = new ArrayList<>();
    private final List<HostPort> ports = new ArrayList<>();
    private final List<PodAffinityTerm> podAffinity = new ArrayList<>();
    private final List<PodAffinityTerm> antiAffinity = new ArrayList<>();
    private final List<SpreadConstraint> spread = new ArrayList<>();
    private final List<String> claims = new ArrayList<>();
    private final List<String> localVolumes = new ArrayList<>();
    private final List<String> unsimulated = new ArrayList<>();
    private List<NodeSelectorTerm> affinity = List.of();
    private final Map<String, String> labels = new TreeMap<>();
    private String namespace = "default";
    private @Nullable String controllerVersion;
    private Resources requests = Resources.NONE;
    private int priority;
    private String scheduler = SchedulingDemands.DEFAULT_SCHEDULER;
    private @Nullable String controllerKind = "ReplicaSet";
    private PodShape.Role role = PodShape.Role.WORKLOAD;
    private EvictionSettings.Consent consent = EvictionSettings.Consent.UNSTATED;
    private boolean deployment;
    private boolean needsLock;
    private @Nullable Boolean startFirst;
    private Duration minReady = Duration.ZERO;
    private boolean neverPreempts;
    private boolean runsToCompletion;
    private JobRetries retries = JobRetries.DEFAULT;
    private Duration startsIn = Duration.ZERO;
    private Duration stopsIn = Duration.ZERO;
    private @Nullable PodShape shape;

    private Workload(String name) {
        this.name = name;
        labels.put("app", name);
    }

    public static Workload named(String name) {
        return new Workload(name);
    }

    public Workload in(String otherNamespace) {
        namespace = otherNamespace;
        return this;
    }

    public Workload cpu(double cores) {
        return requesting(Resources.CPU, Math.round(cores * 1000));
    }

    public Workload memoryGib(double gibibytes) {
        return requesting(Resources.MEMORY, Math.round(gibibytes * (1 << 30)));
    }

    public Workload requesting(String resource, long amount) {
        requests = requests.with(resource, amount);
        return this;
    }

    public Workload selecting(String label, String value) {
        selector.add(Requirement.equal(label, value));
        return this;
    }

    public Workload requiring(NodeSelectorTerm... anyOf) {
        affinity = List.of(anyOf);
        return this;
    }

    /** Adds a toleration. The empty key tolerates every taint. */
    public Workload tolerating(String key) {
        tolerations.add(new Toleration(key, true, "", ""));
        return this;
    }

    public Workload onHostPort(int port) {
        ports.add(new HostPort(HostPort.ANY_ADDRESS, "TCP", port));
        return this;
    }

    public Workload near(Workload other, String topologyKey) {
        podAffinity.add(other.term(topologyKey));
        return this;
    }

    public Workload awayFrom(Workload other, String topologyKey) {
        antiAffinity.add(other.term(topologyKey));
        return this;
    }

    public Workload oneAtMostPer(String topologyKey) {
        return awayFrom(this, topologyKey);
    }

    /** Adds a topology spread constraint with a {@code maxSkew} of 1. */
    public Workload spreadOver(String topologyKey, boolean honorsTaints) {
        spread.add(new SpreadConstraint(selector(), topologyKey, 1, 1, true, honorsTaints));
        return this;
    }

    public Workload claiming(String claim) {
        claims.add(claim);
        return this;
    }

    public Workload withUnsimulated(String constraint) {
        unsimulated.add(constraint);
        return this;
    }

    public Workload withLocalVolume(String volume) {
        localVolumes.add(volume);
        return this;
    }

    public Workload priority(int value) {
        priority = value;
        return this;
    }

    public Workload neverPreempting() {
        neverPreempts = true;
        return this;
    }

    /** Gives the pods {@code restartPolicy: Never}. */
    public Workload runningToCompletion() {
        runsToCompletion = true;
        return this;
    }

    public Workload job(JobRetries left) {
        retries = left;
        return ownedBy("Job");
    }

    public Workload scheduledBy(String other) {
        scheduler = other;
        return this;
    }

    public Workload consent(EvictionSettings.Consent given) {
        consent = given;
        return this;
    }

    /** Sets the controller's kind. With null, the pods have no controller. */
    public Workload ownedBy(@Nullable String kind) {
        controllerKind = kind;
        return this;
    }

    public Workload ownedBy(String apiVersion, String kind) {
        controllerVersion = apiVersion;
        return ownedBy(kind);
    }

    public Workload labelled(String key, String value) {
        labels.put(key, value);
        return this;
    }

    /** Makes the ReplicaSet that of a Deployment, which updates by rolling and allows a surge. */
    public Workload deployment() {
        deployment = true;
        return labelled(Deployment.HASH_LABEL, TEMPLATE_HASH);
    }

    /** Sets the annotation {@code plimsoll.io/start-first}. */
    public Workload startFirst(boolean value) {
        startFirst = value;
        return this;
    }

    /** Sets the Deployment's {@code minReadySeconds}. */
    public Workload availableAfter(Duration ready) {
        minReady = ready;
        return this;
    }

    /** Lets a pod become Ready only while no other is, as a leader's lock does. */
    public Workload readyOnlyAlone() {
        needsLock = true;
        return this;
    }

    public Workload daemon() {
        role = PodShape.Role.DAEMON;
        return ownedBy("DaemonSet").tolerating(Taint.CORDON.key());
    }

    public Workload mirror() {
        role = PodShape.Role.MIRROR;
        return ownedBy(null);
    }

    public Workload startsIn(Duration time) {
        startsIn = time;
        return this;
    }

    public Workload stopsIn(Duration time) {
        stopsIn = time;
        return this;
    }

    public String name() {
        return name;
    }

    /** Builds the pods' shape on the first call. Later changes to this workload have no effect. */
    public PodShape shape() {
        if (shape == null) {
            NodeConstraints nodes = new NodeConstraints(new LabelSelector(selector), affinity, tolerations);
            String mark = switch (consent) {
                case UNSTATED, BEFORE_DELETION -> "";
                case SAFE -> "true";
                case NEVER -> "false";
                case ON_COMPLETION -> "on-completion";
            };
            shape = new PodShape(
                    namespace,
                    Map.copyOf(labels),
                    controllerKind == null
                            ? null
                            : new ControllerRef(
                                    requireNonNullElse(
                                            controllerVersion, controllerKind.equals("Job") ? "batch/v1" : "apps/v1"),
                                    controllerKind,
                                    deployment ? name + "-" + TEMPLATE_HASH : name,
                                    namespace + "/" + name),
                    role,
                    new SchedulingDemands(
                            requests,
                            nodes,
                            new InterPodConstraints(ports, podAffinity, antiAffinity, spread),
                            claims,
                            priority,
                            scheduler,
                            unsimulated,
                            neverPreempts,
                            Map.of(),
                            null),
                    new EvictionSettings(
                            consent,
                            mark.isEmpty() ? "" : "cluster-autoscaler.kubernetes.io/safe-to-evict=" + mark,
                            localVolumes,
                            Collections.max(List.of(stopsIn, Duration.ofSeconds(30))),
                            runsToCompletion || retries().isPresent(),
                            localVolumes,
                            List.of()),
                    startFirst,
                    null);
        }
        return shape;
    }

    /** Returns the Job's remaining retries, or nothing if it is not a Job. */
    Optional<JobRetries> retries() {
        return "Job".equals(controllerKind) ? Optional.of(retries) : Optional.empty();
    }

    LabelSelector selector() {
        return LabelSelector.of(Map.of("app", name));
    }

    boolean isDeployment() {
        return deployment;
    }

    boolean needsLock() {
        return needsLock;
    }

    Duration minReady() {
        return minReady;
    }

    Duration timeToStart() {
        return startsIn;
    }

    Duration timeToStop() {
        return stopsIn;
    }

    private PodAffinityTerm term(String topologyKey) {
        return new PodAffinityTerm(selector(), List.of(namespace), LabelSelector.NOTHING, topologyKey);
    }
}
