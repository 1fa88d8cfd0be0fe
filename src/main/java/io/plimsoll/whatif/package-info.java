/** Asks the planner about clusters that are not quite the real one, and changes nothing. */
@NullMarked
package io.plimsoll.whatif;

import org.jspecify.annotations.NullMarked;
