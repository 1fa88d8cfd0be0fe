/** Who owns a cluster, and its loop. It reaches the world only through ports, so it runs on any clock. */
@NullMarked
package io.plimsoll.engine;

import org.jspecify.annotations.NullMarked;
