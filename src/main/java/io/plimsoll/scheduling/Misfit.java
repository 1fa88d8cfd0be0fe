package io.plimsoll.scheduling;

import io.plimsoll.model.reason.ReasonCode;

/**
 * One way in which a node fails a pod.
 *
 * @param summary the same for all nodes that fail alike, such as "too little cpu"
 * @param detail completes "The node ...", with the figures
 */
public record Misfit(ReasonCode code, String summary, String detail) {}
