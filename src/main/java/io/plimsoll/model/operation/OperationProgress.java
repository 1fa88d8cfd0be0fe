package io.plimsoll.model.operation;

import io.plimsoll.model.AddedLater;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The facts that an operation has gathered so far, and needs after a restart.
 *
 * @param fromSize the slice's target size when the cloud was last called; the group's, if the call was to lower it
 * @param podUids the pods that a drain found on the node and checked
 * @param failure the cloud's latest refusal of a call
 * @param waitingFor why the operation is not advancing
 * @param cancellation why it is being cancelled; empty if it is not
 * @param detached the pods whose replacements a drain starts first
 * @param keepsTraffic whether a drain has so far left its node in its load balancers, for the sake of those pods
 * @param override the codes of the blockers that a requested removal passes
 */
public record OperationProgress(
        @Nullable Integer fromSize,
        List<String> podUids,
        @Nullable CloudFailure failure,
        List<Reason> waitingFor,
        List<Reason> cancellation,
        @AddedLater List<DetachedPod> detached,
        @AddedLater boolean keepsTraffic,
        @AddedLater List<ReasonCode> override) {
    public static final OperationProgress NONE =
            new OperationProgress(null, List.of(), null, List.of(), List.of(), List.of(), false, List.of());

    public OperationProgress withFromSize(int size) {
        return new OperationProgress(
                size, podUids, failure, waitingFor, cancellation, detached, keepsTraffic, override);
    }

    public OperationProgress withPodUids(List<String> uids) {
        return new OperationProgress(
                fromSize, uids, failure, waitingFor, cancellation, detached, keepsTraffic, override);
    }

    public OperationProgress withFailure(CloudFailure cause) {
        return new OperationProgress(
                fromSize, podUids, cause, waitingFor, cancellation, detached, keepsTraffic, override);
    }

    /** Adds the record, in place of any other of the same pod. */
    public OperationProgress withDetached(DetachedPod pod) {
        List<DetachedPod> all = Stream.concat(
                        detached.stream().filter(other -> !other.uid().equals(pod.uid())), Stream.of(pod))
                .toList();
        return new OperationProgress(fromSize, podUids, failure, waitingFor, cancellation, all, keepsTraffic, override);
    }

    public Optional<DetachedPod> findDetached(Pod pod) {
        return detached.stream().filter(each -> each.uid().equals(pod.uid())).findFirst();
    }

    public OperationProgress withKeepsTraffic(boolean keeps) {
        return new OperationProgress(fromSize, podUids, failure, waitingFor, cancellation, detached, keeps, override);
    }

    OperationProgress withOverride(List<ReasonCode> codes) {
        return new OperationProgress(
                fromSize, podUids, failure, waitingFor, cancellation, detached, keepsTraffic, codes);
    }

    OperationProgress withWaitingFor(List<Reason> reasons) {
        return new OperationProgress(
                fromSize, podUids, failure, reasons, cancellation, detached, keepsTraffic, override);
    }

    OperationProgress withCancellation(List<Reason> reasons) {
        return new OperationProgress(fromSize, podUids, failure, waitingFor, reasons, detached, keepsTraffic, override);
    }
}
