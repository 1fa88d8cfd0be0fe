package io.plimsoll.cloud;

/** A cluster whose address and tokens come from its cloud. */
public interface ManagedCluster extends InAccount {}
