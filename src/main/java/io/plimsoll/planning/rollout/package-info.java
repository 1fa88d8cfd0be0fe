/** Carries out rollouts and rotation: a new node first, then the drain, and a stop when a new node fails. */
@NullMarked
package io.plimsoll.planning.rollout;

import org.jspecify.annotations.NullMarked;
