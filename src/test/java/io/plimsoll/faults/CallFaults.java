package io.plimsoll.faults;

import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.Provider;
import io.plimsoll.kubernetes.ClusterException;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.operation.Step;
import io.plimsoll.testing.simulation.CallInterceptor;
import io.plimsoll.testing.simulation.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Fails, delays and loses calls to the journal, the cloud and the API server. */
final class CallFaults implements CallInterceptor.Interceptor {
    private static final Set<String> JOURNAL = CallInterceptor.methods("commit", "updateOperation");
    private static final Set<String> CLOUD =
            CallInterceptor.methods("list", "grow", "remove", "trimUnfilled", "protect");
    private static final Set<String> CLUSTER = CallInterceptor.methods(
            "readNode",
            "readPods",
            "readNodeUids",
            "cordonNode",
            "cordonNodeKeepingTraffic",
            "uncordonNode",
            "removeClusterAutoscalerTaints",
            "setDeletionCandidate",
            "readReplicaSet",
            "mayStartFirst",
            "detachPod",
            "reattachPod",
            "evict");
    private static final int CLUSTER_DEADLINE_SECONDS = 10;

    private final FaultScenario scenario;
    private final FaultSchedule faults;
    private final List<CallInterceptor.Call> inFlight = new ArrayList<>();
    private final Set<Step> crashedAt = EnumSet.noneOf(Step.class);
    private boolean hanging;

    CallFaults(FaultScenario scenario, FaultSchedule faults) {
        this.scenario = scenario;
        this.faults = faults;
    }

    static boolean overTheNetwork(CallInterceptor.Call call) {
        return CLOUD.contains(call.method()) || CLUSTER.contains(call.method());
    }

    /** Calls that their caller has given up on, and that have yet to take effect. */
    List<CallInterceptor.Call> inFlight() {
        return inFlight;
    }

    /** The steps at which a crash has left an operation. */
    Set<Step> crashedAt() {
        return crashedAt;
    }

    @Override
    public Object answer(CallInterceptor.Call call, Supplier<Object> port) {
        if (JOURNAL.contains(call.method())) {
            return toJournal(call, port);
        }
        if (!overTheNetwork(call)) {
            return port.get();
        }
        refuse(call);
        int percent = call.writes() ? 10 : 2;
        int deadline = CLOUD.contains(call.method()) ? (int) Provider.DEADLINE.toSeconds() : CLUSTER_DEADLINE_SECONDS;
        if (faults.strikes(Fault.LOST_REQUEST, percent, call.method())) {
            throw noAnswer(call);
        }
        if (call.writes() && faults.strikes(Fault.LATE_CALL, 15, call.method())) {
            inFlight.add(call);
            faults.later(faults.upTo(deadline - 2), () -> {
                inFlight.remove(call);
                port.get();
            });
            mayCrash(30, "during " + call.method());
            throw noAnswer(call);
        }
        boolean slow = !hanging && faults.strikes(Fault.SLOW_CALL, percent, call.method());
        Object answer = slow ? slowly(faults.upTo(deadline - 1), port) : port.get();
        if (faults.strikes(Fault.LOST_REPLY, percent, call.method())) {
            throw noAnswer(call);
        }
        mayCrash(call.writes() ? 5 : 0, "after " + call.method());
        return answer;
    }

    private Object toJournal(CallInterceptor.Call call, Supplier<Object> port) {
        String method = call.method();
        int percent = call.is("updateOperation") ? 3 : 1;
        mayCrash(percent, "before " + method);
        mayFail(percent, "before " + method);
        boolean slow = !hanging && faults.strikes(Fault.SLOW_JOURNAL, percent, method);
        Object answer = slow ? slowly(faults.upTo(40), port) : port.get();
        mayCrash(percent, "after " + method);
        mayFail(percent, "after " + method);
        return answer;
    }

    private void refuse(CallInterceptor.Call call) {
        String method = call.method();
        if (CLUSTER.contains(method)) {
            if (faults.hits(Fault.API_SERVER_DOWN, method)) {
                throw noAnswer(call);
            }
        } else if (!call.writes()) {
            if (faults.hits(Fault.FAILED_LISTING, method)) {
                throw noAnswer(call);
            }
        } else if (faults.hits(Fault.THROTTLING, method)) {
            throw new CloudException(CloudFailure.of(CloudFailure.Kind.THROTTLED, "Slow down."));
        } else if (faults.hits(Fault.REFUSAL, method)
                || (call.is("remove") && faults.hits(Fault.DELETION_REFUSED, method))) {
            throw CloudException.refused("Not authorized.");
        }
    }

    /** The rest of the engine runs on meanwhile, on this same stack, which is why only one call hangs at a time. */
    private Object slowly(Duration time, Supplier<Object> port) {
        int before = faults.below((int) time.toSeconds() + 1);
        hang(before);
        Object answer = port.get();
        hang(time.toSeconds() - before);
        return answer;
    }

    private void hang(long seconds) {
        int crashes = scenario.world.crashes();
        hanging = true;
        scenario.world.seconds(seconds);
        hanging = false;
        if (scenario.world.crashes() > crashes) {
            // The caller's process is dead, so the call must not return.
            Simulation.crash();
        }
    }

    private void mayCrash(int percent, String when) {
        if (faults.strikes(Fault.CRASH, percent, when)) {
            scenario.cluster.openOperations().forEach(operation -> crashedAt.add(operation.step()));
            Simulation.crash();
        }
    }

    private void mayFail(int percent, String when) {
        if (faults.strikes(Fault.JOURNAL_ERROR, percent, when)) {
            throw new IllegalStateException("The connection to the database broke.");
        }
    }

    private static RuntimeException noAnswer(CallInterceptor.Call call) {
        return CLOUD.contains(call.method())
                ? new CloudException(CloudFailure.of(CloudFailure.Kind.UNKNOWN_OUTCOME, "No answer."))
                : new ClusterException(WatchFaults.UNREACHABLE);
    }
}
