package io.plimsoll.whatif.dump.parser;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Fills in the fields that a hand-written object leaves to the API server, the scheduler and the kubelet. An object
 * with a resourceVersion has been through them, so its missing fields really are absent.
 */
final class OmittedFields {
    private static final String CONDITIONS = "conditions";
    private static final String DEFAULT_MAX_PODS = "110";
    private static final Set<String> NAMESPACED = Set.of(
            "Pod",
            "PodDisruptionBudget",
            "DaemonSet",
            "Deployment",
            "Service",
            "ReplicaSet",
            "ReplicationController",
            "StatefulSet",
            "Job",
            "PersistentVolumeClaim");
    private static final Map<String, String> OWNER_VERSIONS = Map.ofEntries(
            Map.entry("DaemonSet", "apps/v1"),
            Map.entry("ReplicaSet", "apps/v1"),
            Map.entry("StatefulSet", "apps/v1"),
            Map.entry("Job", "batch/v1"),
            Map.entry("ReplicationController", "v1"));

    private OmittedFields() {}

    /** Returns what had to be assumed. */
    static List<DumpProblem> fillIn(String kind, Map<String, Object> object) {
        Map<String, Object> metadata = child(object, "metadata");
        if (metadata.containsKey("resourceVersion")) {
            return List.of();
        }
        if (NAMESPACED.contains(kind)) {
            metadata.putIfAbsent("namespace", "default");
        }
        return switch (kind) {
            case "Node" -> node(child(object, "status"));
            case "Pod" -> {
                owner(metadata);
                yield pod(child(object, "spec"), child(object, "status"));
            }
            case "PodDisruptionBudget" ->
                child(object, "status").isEmpty() ? List.of(DumpProblem.NO_PDB_STATUS) : List.of();
            default -> List.of();
        };
    }

    private static List<DumpProblem> node(Map<String, Object> status) {
        List<DumpProblem> assumed = new ArrayList<>();
        if (status.get("allocatable") == null && status.get("capacity") != null) {
            status.put("allocatable", status.get("capacity"));
        }
        Map<String, Object> allocatable = child(status, "allocatable");
        if (!allocatable.isEmpty() && allocatable.putIfAbsent("pods", DEFAULT_MAX_PODS) == null) {
            assumed.add(DumpProblem.NO_POD_LIMIT);
        }
        if (status.putIfAbsent(CONDITIONS, ready()) == null) {
            assumed.add(DumpProblem.NO_READINESS);
        }
        return assumed;
    }

    private static List<DumpProblem> pod(Map<String, Object> spec, Map<String, Object> status) {
        Object phase = status.get("phase");
        boolean bound = !Objects.toString(spec.get("nodeName"), "").isEmpty();
        if (status.get(CONDITIONS) != null || (phase != null && !phase.equals(bound ? "Running" : "Pending"))) {
            return List.of();
        }
        Map<String, String> unschedulable =
                Map.of("type", "PodScheduled", "status", "False", "reason", "Unschedulable");
        status.put(CONDITIONS, bound ? ready() : List.of(unschedulable));
        return List.of(bound ? DumpProblem.NO_READINESS : DumpProblem.NO_SCHEDULING);
    }

    /** Marks a sole owner of a built-in kind as the controller, since such a kind never owns a pod otherwise. */
    private static void owner(Map<String, Object> metadata) {
        List<Map<String, Object>> owners = owners(metadata);
        String version = owners.size() == 1
                ? OWNER_VERSIONS.get(String.valueOf(owners.get(0).get("kind")))
                : null;
        if (version != null) {
            owners.get(0).putIfAbsent("apiVersion", version);
            owners.get(0).putIfAbsent("controller", true);
        }
    }

    private static List<Object> ready() {
        return List.of(Map.of("type", "Ready", "status", "True"));
    }

    private static Map<String, Object> child(Map<String, Object> object, String field) {
        return asObject(object.computeIfAbsent(field, absent -> new HashMap<>()));
    }

    /** Makes up the UIDs that a cleaned-up dump lacks, because the planner tells objects apart by them. */
    static void fillInUids(String kind, Map<String, Object> object) {
        Map<String, Object> metadata = child(object, "metadata");
        String namespace = metadata.getOrDefault("namespace", "") + "/";
        metadata.putIfAbsent("uid", namespace + kind + "/" + metadata.get("name"));
        for (Map<String, Object> owner : owners(metadata)) {
            owner.putIfAbsent("uid", namespace + owner.get("kind") + "/" + owner.get("name"));
        }
    }

    private static List<Map<String, Object>> owners(Map<String, Object> metadata) {
        return metadata.get("ownerReferences") instanceof List<?> owners
                ? owners.stream().map(OmittedFields::asObject).toList()
                : List.of();
    }

    /** Any value that is not an object gives a detached map, and is left for the converter to report. */
    @SuppressWarnings("unchecked") // FieldReader makes every object a mutable map of this type.
    private static Map<String, Object> asObject(Object value) {
        return value instanceof Map<?, ?> object ? (Map<String, Object>) object : new HashMap<>();
    }
}
