package io.plimsoll.kubernetes;

import io.plimsoll.model.group.NodeTemplate;
import java.util.List;
import java.util.Map;

/** Manages Node objects that have no machine. Calls block, are safe to repeat, and throw {@link ClusterException}. */
public interface NodeObjects {
    record NodeMetadata(String name, String uid, Map<String, String> labels, Map<String, String> annotations) {}

    /** Reads the nodes that have both the label, with any value, and the annotation from the API server. */
    List<NodeMetadata> list(String label, Map.Entry<String, String> annotation);

    /** Creates a node without conditions, unless one of that name exists. */
    void create(String name, String providerId, NodeTemplate template, Map<String, String> annotations);

    /** Deletes the node of that name and UID, if there is one. */
    void delete(String name, String uid);
}
