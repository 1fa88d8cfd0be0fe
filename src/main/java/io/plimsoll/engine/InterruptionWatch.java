package io.plimsoll.engine;

import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.InterruptionNotice;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.policy.InterruptionPolicy;
import io.plimsoll.planning.state.InterruptionMarks;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Tells when an interruption has been announced or withdrawn, so that a pass starts at once. It keeps each marked node
 * until a pass has seen it, since the node may be deleted first.
 */
final class InterruptionWatch {
    private final Map<String, Node> unseen = new HashMap<>();
    private InterruptionPolicy policy = InterruptionPolicy.DEFAULT;
    private Set<String> machinesWithNotice = Set.of();
    private boolean news;

    /** Returns true if the change of the node's marks announces or withdraws an interruption. */
    synchronized boolean nodeMarked(@Nullable Node before, Node after) {
        Optional<InterruptionNotice> notice = InterruptionMarks.on(after, policy);
        if (notice.equals(Optional.ofNullable(before).flatMap(node -> InterruptionMarks.on(node, policy)))) {
            return false;
        }
        // A termination handler also marks the nodes whose machines we delete.
        if (notice.isPresent() && after.marks().drainOperationId().isEmpty()) {
            unseen.put(after.uid(), after);
        } else {
            unseen.remove(after.uid());
        }
        news = true;
        return true;
    }

    /** Takes the current policy and listings. Returns whether there has been news of an interruption since the last call. */
    synchronized boolean takeNews(InterruptionPolicy current, List<CloudGroup> listings) {
        policy = current;
        Set<String> noticed = listings.stream()
                .flatMap(listing -> listing.slices().stream())
                .flatMap(slice -> slice.machines().stream())
                .filter(machine -> machine.notice() != null)
                .map(machine -> machine.id() + " " + machine.notice())
                .collect(Collectors.toSet());
        boolean any = news || !machinesWithNotice.containsAll(noticed);
        machinesWithNotice = noticed;
        news = false;
        return any && policy.enabled();
    }

    /** Returns the marked nodes that no committed pass has seen. Call it before the snapshot is taken. */
    synchronized List<Node> unseenNodes() {
        return List.copyOf(unseen.values());
    }

    synchronized void seen(List<Node> nodes) {
        nodes.forEach(node -> unseen.remove(node.uid(), node));
    }
}
