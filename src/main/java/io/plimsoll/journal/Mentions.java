package io.plimsoll.journal;

import io.plimsoll.model.decision.Action;
import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.decision.PendingPods;
import io.plimsoll.model.decision.Target;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.Subject;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The node groups and nodes that a decision speaks of: in its actions, its verdicts and any of its reasons. */
record Mentions(DecisionRecord decision) {
    Stream<String> nodeGroups() {
        return all(Target::nodeGroup, NodeVerdict::nodeGroup, Subject::nodeGroup);
    }

    Stream<String> nodes() {
        return all(Target::node, NodeVerdict::name, Subject::node);
    }

    private Stream<String> all(
            Function<Target, @Nullable String> inTarget,
            Function<NodeVerdict, @Nullable String> inVerdict,
            Function<String, Subject> asSubject) {
        Stream<String> subjects = reasons()
                .map(Reason::subject)
                .filter(subject -> subject.equals(asSubject.apply(subject.name())))
                .map(Subject::name);
        return Stream.of(
                        decision.actions().stream().map(Action::target).map(inTarget),
                        decision.nodes().stream().map(inVerdict),
                        subjects)
                .flatMap(names -> names)
                .filter(Objects::nonNull);
    }

    private Stream<Reason> reasons() {
        return Stream.of(
                        Stream.of(decision.reasons()),
                        decision.actions().stream().map(Action::reasons),
                        decision.nodes().stream().map(NodeVerdict::reasons),
                        decision.pendingPods().stream().map(PendingPods::reasons))
                .flatMap(lists -> lists)
                .flatMap(List::stream);
    }
}
