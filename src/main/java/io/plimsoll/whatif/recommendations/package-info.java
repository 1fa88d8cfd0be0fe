/** Finds the changes that would free nodes, by trying them on the planner. */
@NullMarked
package io.plimsoll.whatif.recommendations;

import org.jspecify.annotations.NullMarked;
