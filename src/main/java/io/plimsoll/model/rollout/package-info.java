/** Rollouts, which replace the nodes of a group one by one, and how far each has got. */
@NullMarked
package io.plimsoll.model.rollout;

import org.jspecify.annotations.NullMarked;
