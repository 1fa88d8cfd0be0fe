package io.plimsoll.kubernetes.dump;

import java.util.Map;

/** What an object says that it is. Either part is empty if it does not say. */
record Type(String apiVersion, String kind) {
    private static final String LIST = "List";
    private static final Type UNKNOWN = new Type("", "");

    static Type of(Map<String, Object> object) {
        return new Type(
                object.get("apiVersion") instanceof String version ? version : "",
                object.get("kind") instanceof String kind ? kind : "");
    }

    boolean complete() {
        return !apiVersion.isEmpty() && !kind.isEmpty();
    }

    boolean isList() {
        return kind.endsWith(LIST);
    }

    /** A {@code PodList} holds pods. A plain {@code List} says nothing about its items. */
    Type ofItems() {
        return isList() && !kind.equals(LIST)
                ? new Type(apiVersion, kind.substring(0, kind.length() - LIST.length()))
                : UNKNOWN;
    }

    Type or(Type other) {
        return new Type(apiVersion.isEmpty() ? other.apiVersion : apiVersion, kind.isEmpty() ? other.kind : kind);
    }
}
