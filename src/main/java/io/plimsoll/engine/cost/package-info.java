/** Meters a cluster's cost from pass to pass, and stores it. */
@NullMarked
package io.plimsoll.engine.cost;

import org.jspecify.annotations.NullMarked;
