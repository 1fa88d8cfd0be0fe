/** Keeps a copy of a cluster current, by listing and watching. */
@NullMarked
package io.plimsoll.kubernetes.watch;

import org.jspecify.annotations.NullMarked;
