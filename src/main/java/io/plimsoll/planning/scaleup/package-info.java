/** Which nodes to buy, and what came of those that were bought. */
@NullMarked
package io.plimsoll.planning.scaleup;

import org.jspecify.annotations.NullMarked;
