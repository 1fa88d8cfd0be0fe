/** Describes what machines cost, and where each price came from. */
@NullMarked
package io.plimsoll.model.price;

import org.jspecify.annotations.NullMarked;
