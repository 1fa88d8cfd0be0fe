package io.plimsoll.kubernetes;

import io.plimsoll.model.node.Node;
import org.jspecify.annotations.Nullable;

/** Is told of the changes that should not wait for the next scan. Its methods must not block. */
public interface ClusterListener {
    /** Ignores everything, for a connection that is opened only to make a call. */
    ClusterListener NONE = new ClusterListener() {
        @Override
        public void podUnschedulable() {}

        @Override
        public void changed() {}
    };

    /** A pod has newly become unschedulable, and {@link ClusterConnection#observe} shows it. */
    void podUnschedulable();

    /** The first sync is complete, the connection's problems have changed, or a node came, went or became Ready. */
    void changed();

    /** A node has come, or its taints, labels or conditions have changed. It may be gone before the cluster is next observed. */
    default void nodeMarked(@Nullable Node before, Node after) {}
}
