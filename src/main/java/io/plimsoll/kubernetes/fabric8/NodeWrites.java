package io.plimsoll.kubernetes.fabric8;

import io.plimsoll.kubernetes.http.Call;
import io.plimsoll.kubernetes.http.Patience;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import java.util.function.Consumer;

/**
 * Edits a node's marks. A patch replaces the taints as a whole, so it names the version that was read, and starts over
 * if someone else wrote in between.
 */
final class NodeWrites {

    private final Calls calls;

    NodeWrites(Calls calls) {
        this.calls = calls;
    }

    /** False if there is no node of that name and UID. */
    boolean edit(String name, String uid, Consumer<NodePatch> edit) {
        return calls.await(patience -> attempt(name, uid, edit, patience));
    }

    private Future<Boolean> attempt(String name, String uid, Consumer<NodePatch> edit, Patience patience) {
        return calls.node(name, patience).compose(node -> {
            NodePatch patch = node.map(NodePatch::new)
                    .filter(read -> read.uid().equals(uid))
                    .orElse(null);
            if (patch == null) {
                return Future.succeededFuture(false);
            }
            edit.accept(patch);
            if (patch.isEmpty()) {
                return Future.succeededFuture(true);
            }
            Call write = Call.write("patch nodes", HttpMethod.PATCH, Calls.nodePath(name), patch.encode());
            return calls.send(write, patience, Calls.CONFLICT, Calls.NOT_FOUND)
                    .compose(written ->
                            written.isPresent() ? Future.succeededFuture(true) : attempt(name, uid, edit, patience));
        });
    }
}
