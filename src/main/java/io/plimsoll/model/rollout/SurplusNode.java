package io.plimsoll.model.rollout;

/**
 * A node that a rollout added and does not want.
 *
 * @param faulty whether it failed. Otherwise there was only no old node left for it to replace
 */
public record SurplusNode(String name, String uid, boolean faulty) {}
