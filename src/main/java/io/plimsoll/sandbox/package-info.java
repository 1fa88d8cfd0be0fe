/** An in-memory cluster, cloud, registry and journal on any clock, for the demo and for tests. */
@NullMarked
package io.plimsoll.sandbox;

import org.jspecify.annotations.NullMarked;
