/** Which nodes go, in what order, and every reason why the others stay. */
@NullMarked
package io.plimsoll.planning.scaledown;

import org.jspecify.annotations.NullMarked;
