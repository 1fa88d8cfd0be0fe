package io.plimsoll.scheduling;

import io.plimsoll.model.cluster.Pod;
import java.util.List;

/** One of kube-scheduler's required filters. */
interface Filter {
    boolean admits(Pod pod, Host host);

    /** Empty exactly when {@link #admits} is true. It is apart because words cost more than the check. */
    List<Misfit> explain(Pod pod, Host host);
}
