/** Holds what machines cost, and who is charged for them. */
@NullMarked
package io.plimsoll.model.cost;

import org.jspecify.annotations.NullMarked;
