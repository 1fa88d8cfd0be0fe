/** Whether a pod may be evicted: one rule a file, all of them listed in {@link Evictions}. */
@NullMarked
package io.plimsoll.planning.eviction;

import org.jspecify.annotations.NullMarked;
