package io.plimsoll.engine.listing;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.GroupListing;
import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.GrowRequest;
import io.plimsoll.cloud.Provider;
import io.plimsoll.model.group.CloudFailure;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Measures the calls to one cloud account, and limits its concurrent writes, so that an account which hangs cannot
 * take all the threads. A write over the limit fails without being sent.
 */
final class MonitoredProvider implements Provider {
    private static final int MAX_CONCURRENT_WRITES = 16;
    private static final String CALLS = "plimsoll.cloud.calls";

    private final Provider provider;
    private final MeterRegistry registry;
    private final @Nullable String account;
    private final Semaphore writes = new Semaphore(MAX_CONCURRENT_WRITES);
    private final ScaleUpFailureListener listener;

    /** Is told why a scale-up failed. */
    interface ScaleUpFailureListener {
        void scaleUpFailed(GroupRef group, String slice, CloudFailure failure);
    }

    /** @param account null for a provider that works through a cluster; its calls are not measured */
    MonitoredProvider(
            Provider provider, MeterRegistry registry, @Nullable String account, ScaleUpFailureListener listener) {
        this.provider = provider;
        this.registry = registry;
        this.account = account;
        this.listener = listener;
    }

    @Override
    public GroupListing list(Set<GroupRef> groups) {
        return time("list", () -> provider.list(groups));
    }

    @Override
    public void grow(GroupRef group, GrowRequest request) {
        try {
            write("grow", () -> provider.grow(group, request));
        } catch (CloudException error) {
            listener.scaleUpFailed(group, request.slice(), error.failure());
            throw error;
        }
    }

    @Override
    public void remove(GroupRef group, String machineId, UUID requestId) {
        write("remove", () -> provider.remove(group, machineId, requestId));
    }

    @Override
    public void removeAtMinimum(GroupRef group, String machineId, UUID requestId) {
        write("remove", () -> provider.removeAtMinimum(group, machineId, requestId));
    }

    @Override
    public void trimUnfilled(GroupRef group, String slice) {
        write("cancel", () -> provider.trimUnfilled(group, slice));
    }

    @Override
    public void protect(GroupRef group, String slice, List<String> machineIds, boolean on) {
        write("protect", () -> provider.protect(group, slice, machineIds, on));
    }

    private void write(String name, Runnable call) {
        if (!writes.tryAcquire()) {
            throw new CloudException(CloudFailure.of(
                    CloudFailure.Kind.THROTTLED,
                    MAX_CONCURRENT_WRITES + " other calls to the account are waiting for an answer."));
        }
        try {
            time(name, () -> {
                call.run();
                return true;
            });
        } finally {
            writes.release();
        }
    }

    /** Counts and times a call, which may take several HTTP requests. */
    private <T> T time(String name, Supplier<T> call) {
        if (account == null) {
            return call.get();
        }
        Timer.Sample begun = Timer.start(registry);
        String outcome = CloudFailure.Kind.UNKNOWN_OUTCOME.name();
        try {
            T result = call.get();
            outcome = "OK";
            return result;
        } catch (CloudException failure) {
            outcome = failure.failure().kind().name();
            throw failure;
        } finally {
            begun.stop(registry.timer(CALLS, "account", account, "call", name, "outcome", outcome));
        }
    }

    /** Removes the account's series from the registry. */
    void removeMeters() {
        if (account != null) {
            registry.find(CALLS).tag("account", account).meters().forEach(registry::remove);
        }
    }
}
