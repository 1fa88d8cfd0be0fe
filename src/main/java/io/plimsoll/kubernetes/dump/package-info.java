/** Reads a cluster from the files that kubectl writes, as a stream. */
@NullMarked
package io.plimsoll.kubernetes.dump;

import org.jspecify.annotations.NullMarked;
