package io.plimsoll.faults;

import io.plimsoll.journal.PassRecord;
import io.plimsoll.model.memory.Replacement;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.testing.simulation.CallInterceptor;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Checks that no pod is evicted for a replacement before the engine has seen all its new nodes Ready. */
final class ReplacementChecks implements CallInterceptor.Interceptor {
    private final FaultScenario scenario;
    private final EngineView view;
    private final Map<String, Replacement> byOldNode = new HashMap<>();
    private final Map<String, Instant> createdAtOfReady = new HashMap<>();
    private int evictions;

    ReplacementChecks(FaultScenario scenario, EngineView view) {
        this.scenario = scenario;
        this.view = view;
    }

    int evictions() {
        return evictions;
    }

    @Override
    public Object answer(CallInterceptor.Call call, Supplier<Object> port) {
        if (call.is("commit")) {
            note(call.argument(1, PassRecord.class));
        } else if (call.is("evict")) {
            String node = call.argument(0, Pod.class).status().node();
            scenario.cluster.openOperations().stream()
                    .filter(drain -> node.equals(drain.target().node())
                            && drain.action().reasons().get(0).code() == ReasonCode.REPLACEMENT)
                    .forEach(this::check);
        }
        return port.get();
    }

    private void note(PassRecord pass) {
        for (Replacement replacement : pass.current().memory().savings().replacements()) {
            replacement.oldNodes().forEach(uid -> byOldNode.put(uid, replacement));
        }
        view.state().nodes().stream()
                .filter(node -> node.status().ready())
                .forEach(node -> createdAtOfReady.put(node.name(), node.createdAt()));
    }

    private void check(Operation drain) {
        evictions++;
        Replacement replacement = byOldNode.get(drain.target().nodeUid());
        Instant boughtAt = replacement.startedAt().truncatedTo(ChronoUnit.SECONDS);
        long ready = createdAtOfReady.entrySet().stream()
                .filter(node -> node.getKey().startsWith(replacement.slice().slice() + "-"))
                .filter(node -> !node.getValue().isBefore(boughtAt))
                .count();
        Promise.DRAINS_ARE_POLITE.check(
                ready >= replacement.count(),
                "%s evicts with %d of %d new nodes Ready",
                FaultRun.describe(drain),
                ready,
                replacement.count());
    }
}
