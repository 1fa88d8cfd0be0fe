package io.plimsoll.scheduling;

import io.plimsoll.model.cluster.Pod;
import io.plimsoll.model.cluster.Resources;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Pods on nodes, real or imagined. Growth and removal both ask this one model, so that they cannot disagree. */
public final class Placement {
    private final ResourceIndex index = new ResourceIndex();

    /** The cheapest and most selective come first. */
    private final List<Filter> filters = List.of(new ResourceFit(index), new TaintToleration(), new NodeSelection());

    private final Deque<Runnable> undo = new ArrayDeque<>();
    private int forks;

    /** Changes made while a fork is open are taken back when it closes, unless it was kept. Forks nest. */
    public final class Fork implements AutoCloseable {
        private final int mark = undo.size();
        private boolean kept;

        private Fork() {
            forks++;
        }

        public void keep() {
            kept = true;
        }

        @Override
        public void close() {
            while (!kept && undo.size() > mark) {
                undo.pop().run();
            }
            if (--forks == 0) {
                undo.clear();
            }
        }
    }

    /** A node without pods, of which {@code reserved} is taken by pods that do not exist yet. */
    public Host newHost(NodeFacts facts, Resources reserved) {
        Host host = new Host(facts);
        host.adjust(index.of(facts.allocatable()), 1);
        host.adjust(index.of(reserved), -1);
        return host;
    }

    public boolean fits(Pod pod, Host host) {
        for (Filter filter : filters) {
            if (!filter.admits(pod, host)) {
                return false;
            }
        }
        return true;
    }

    /** Every way in which the host fails the pod. */
    public List<Misfit> misfits(Pod pod, Host host) {
        return filters.stream()
                .flatMap(filter -> filter.explain(pod, host).stream())
                .toList();
    }

    /** Puts the pod on the first of the hosts that it fits. */
    public Optional<Host> placeOnFirst(Pod pod, Iterable<Host> hosts) {
        for (Host host : hosts) {
            if (fits(pod, host)) {
                place(pod, host);
                return Optional.of(host);
            }
        }
        return Optional.empty();
    }

    /** Puts the pod there whether or not it fits, as for one that is already bound. */
    public void place(Pod pod, Host host) {
        attach(pod, host);
        onRevert(() -> detach(pod, host));
    }

    public void remove(Pod pod, Host host) {
        detach(pod, host);
        onRevert(() -> attach(pod, host));
    }

    public Fork fork() {
        return new Fork();
    }

    /** Answers a question that needs changes, and takes them back. */
    public <T> T trial(Supplier<T> question) {
        Fork fork = fork();
        try (fork) {
            return question.get();
        }
    }

    /** Lets a caller's own state follow the open forks. */
    public void onRevert(Runnable takeBack) {
        if (forks > 0) {
            undo.push(takeBack);
        }
    }

    private void attach(Pod pod, Host host) {
        host.add(pod);
        host.adjust(index.takenBy(pod), -1);
    }

    private void detach(Pod pod, Host host) {
        host.remove(pod);
        host.adjust(index.takenBy(pod), 1);
    }
}
