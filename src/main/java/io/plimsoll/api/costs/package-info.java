/** Serves what the clusters have cost over a period, as JSON or CSV. */
@NullMarked
package io.plimsoll.api.costs;

import org.jspecify.annotations.NullMarked;
