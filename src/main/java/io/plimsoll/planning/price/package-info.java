/** Chooses the price of each slice and node among those that a snapshot holds. */
@NullMarked
package io.plimsoll.planning.price;

import org.jspecify.annotations.NullMarked;
