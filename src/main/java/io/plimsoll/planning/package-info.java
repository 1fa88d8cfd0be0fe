/** A pure function from a snapshot to a decision. */
@NullMarked
package io.plimsoll.planning;

import org.jspecify.annotations.NullMarked;
