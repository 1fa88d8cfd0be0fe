package io.plimsoll.testing.simulation;

import io.plimsoll.cloud.Cloud;
import io.plimsoll.journal.CostLedger;
import io.plimsoll.journal.Journal;
import io.plimsoll.journal.Leases;
import io.plimsoll.journal.NoticeStore;
import io.plimsoll.journal.SnapshotStore;
import io.plimsoll.journal.UsageLedger;
import io.plimsoll.kubernetes.ClusterConnection;
import io.plimsoll.kubernetes.ClusterConnector;
import io.plimsoll.registry.Registrations;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.util.ReflectionUtils;

/**
 * Intercepts the engine's calls to its stores and clients. It records the writes, and lets a test act just before or
 * after a call.
 */
public final class CallInterceptor {
    private static final Set<String> PORT_METHODS = Stream.of(
                    Cloud.class,
                    ClusterConnector.class,
                    ClusterConnection.class,
                    Journal.class,
                    SnapshotStore.class,
                    UsageLedger.class,
                    CostLedger.class,
                    NoticeStore.class,
                    Registrations.class,
                    Leases.class)
            .flatMap(port -> Stream.of(port.getMethods()))
            .map(Method::getName)
            .collect(Collectors.toSet());

    private static final Set<String> WRITES = methods(
            "cordonNode",
            "cordonNodeKeepingTraffic",
            "uncordonNode",
            "removeClusterAutoscalerTaints",
            "evict",
            "detachPod",
            "reattachPod",
            "grow",
            "remove",
            "removeAtMinimum",
            "trimUnfilled",
            "protect");

    private final List<Call> writes = new ArrayList<>();
    private Consumer<Call> before = call -> {};
    private Consumer<Call> after = call -> {};
    private Interceptor chain = (call, port) -> port.get();

    /** A call on a port, by the name of its method. */
    public record Call(String method, List<Object> arguments) {
        public boolean is(String name) {
            return method.equals(known(name));
        }

        /** Returns whether the call changes a cluster or a cloud. */
        public boolean writes() {
            return WRITES.contains(method);
        }

        public <T> T argument(int index, Class<T> type) {
            return type.cast(arguments.get(index));
        }
    }

    /** Answers a call in the port's place. It may make the real call now, later or never. */
    public interface Interceptor {
        Object answer(Call call, Supplier<Object> port);
    }

    /** Returns the names as a set. Each must be that of a port's method. */
    public static Set<String> methods(String... names) {
        return Stream.of(names).map(CallInterceptor::known).collect(Collectors.toUnmodifiableSet());
    }

    /** Fails for a name that no port has, or renaming a method would silently switch faults and checks off. */
    public static String known(String name) {
        if (!PORT_METHODS.contains(name)) {
            throw new AssertionError("No port has a method called " + name + ".");
        }
        return name;
    }

    /** Adds an interceptor. The first one added is nearest to the engine. */
    public void intercept(Interceptor interceptor) {
        Interceptor outer = chain;
        chain = (call, port) -> outer.answer(call, () -> interceptor.answer(call, port));
    }

    /** Runs a hook before each call. If the hook throws, the call is not made. */
    public void before(Consumer<Call> hook) {
        before = before.andThen(hook);
    }

    /** Runs a hook after each call. If the hook throws, the engine gets that exception and not the answer. */
    public void after(Consumer<Call> hook) {
        after = after.andThen(hook);
    }

    public void beforeFirst(String method, Runnable hook) {
        before(once(known(method), hook));
    }

    public void afterFirst(String method, Runnable hook) {
        after(once(known(method), hook));
    }

    public void removeHooks() {
        before = call -> {};
        after = call -> {};
    }

    /** Returns the calls that reached a cluster or a cloud and may have changed it. */
    public List<Call> writes() {
        return List.copyOf(writes);
    }

    public long count(String method) {
        if (!WRITES.contains(method)) {
            throw new AssertionError("Only writes are counted, and " + method + " is none.");
        }
        return writes.stream().filter(call -> call.is(method)).count();
    }

    public <T> T tap(Class<T> port, T real) {
        return port.cast(Proxy.newProxyInstance(
                port.getClassLoader(), new Class<?>[] {port}, (proxy, method, arguments) -> {
                    Call call = new Call(method.getName(), arguments == null ? List.of() : List.of(arguments));
                    before.accept(call);
                    if (call.writes()) {
                        writes.add(call);
                    }
                    Object answer = chain.answer(call, () -> ReflectionUtils.invokeMethod(method, real, arguments));
                    after.accept(call);
                    return answer instanceof ClusterConnection connection
                            ? tap(ClusterConnection.class, connection)
                            : answer;
                }));
    }

    private static Consumer<Call> once(String method, Runnable hook) {
        AtomicBoolean done = new AtomicBoolean();
        return call -> {
            if (call.is(method) && !done.getAndSet(true)) {
                hook.run();
            }
        };
    }
}
