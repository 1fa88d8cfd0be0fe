package io.plimsoll.sandbox.demo;

import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.NodeCondition;
import io.plimsoll.model.node.Taint;
import io.plimsoll.sandbox.SandboxCluster;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Lets one node of a demo cluster's group fail in each cycle. */
final class DemoFailures {
    private final double at;
    private final Runnable fail;
    private double lastPhase;

    private DemoFailures(double at, Runnable fail) {
        this.at = at;
        this.fail = fail;
    }

    /** Gives a node the taint with which AWS's termination handler announces a spot interruption. */
    static DemoFailures spotInterruption(SandboxCluster cluster, String group, double at) {
        Taint notice = new Taint("aws-node-termination-handler/spot-itn", "", Taint.NO_SCHEDULE);
        return new DemoFailures(
                at,
                () -> oldest(cluster, group)
                        .ifPresent(node -> cluster.nodes()
                                .updateTemplate(
                                        node,
                                        its -> new NodeTemplate(its.allocatable(), its.labels(), List.of(notice)))));
    }

    static DemoFailures kernelDeadlock(SandboxCluster cluster, String group, double at) {
        NodeCondition deadlock = new NodeCondition("KernelDeadlock", NodeCondition.TRUE, "");
        return new DemoFailures(
                at,
                () -> oldest(cluster, group).ifPresent(node -> cluster.nodes().setConditions(node, deadlock)));
    }

    /** Takes the point in the cycle, from 0 up to 1. */
    void advanceTo(double phase) {
        if (lastPhase < at && phase >= at) {
            fail.run();
        }
        lastPhase = phase;
    }

    private static Optional<String> oldest(SandboxCluster cluster, String group) {
        return cluster.nodes().all().stream()
                .filter(node -> group.equals(node.labels().get(DemoCluster.GROUP))
                        && node.status().ready()
                        && !node.marks().cordoned())
                .min(Comparator.comparing(Node::createdAt))
                .map(Node::name);
    }
}
