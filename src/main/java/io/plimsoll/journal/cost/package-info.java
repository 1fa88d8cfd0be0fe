/** Stores what clusters have cost, and sums it over a period. */
@NullMarked
package io.plimsoll.journal.cost;

import org.jspecify.annotations.NullMarked;
