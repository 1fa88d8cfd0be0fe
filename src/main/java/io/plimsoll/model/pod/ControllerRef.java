package io.plimsoll.model.pod;

import java.util.Set;

/** The controller of a pod, in the pod's namespace. */
public record ControllerRef(String apiVersion, String kind, String name, String uid) {
    private static final Set<String> REPLACING_KINDS =
            Set.of("apps/v1 ReplicaSet", "apps/v1 StatefulSet", "batch/v1 Job", "v1 ReplicationController");

    /** Returns whether it is of a built-in kind that is known to replace an evicted pod. */
    public boolean replacesPods() {
        return REPLACING_KINDS.contains(apiVersion + " " + kind);
    }

    /** Returns its kind and API group as kubectl takes them, such as {@code CloneSet.apps.kruise.io}. */
    public String groupKind() {
        int slash = apiVersion.indexOf('/');
        return slash < 0 ? kind : kind + "." + apiVersion.substring(0, slash);
    }
}
