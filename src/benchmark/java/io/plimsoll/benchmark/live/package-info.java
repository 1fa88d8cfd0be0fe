/** A cluster whose controllers run and whose pods take time to start and stop, and what its users would measure. */
@NullMarked
package io.plimsoll.benchmark.live;

import org.jspecify.annotations.NullMarked;
