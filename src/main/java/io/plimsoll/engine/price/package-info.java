/** Fetches the prices of each cloud account in the background, and adds them to snapshots. */
@NullMarked
package io.plimsoll.engine.price;

import org.jspecify.annotations.NullMarked;
