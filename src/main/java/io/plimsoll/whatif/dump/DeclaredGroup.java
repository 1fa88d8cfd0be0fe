package io.plimsoll.whatif.dump;

import io.plimsoll.registry.spec.NodeGroupSpec;

/**
 * What a user says about a group of a dump, or about one more.
 *
 * @param field where it is in the request
 */
public record DeclaredGroup(String field, String name, NodeGroupSpec spec) {}
