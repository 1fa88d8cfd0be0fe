package io.plimsoll.model.group;

/** A node group as the planner sees it. */
public record NodeGroup(GroupSettings settings, CloudView cloud) {}
