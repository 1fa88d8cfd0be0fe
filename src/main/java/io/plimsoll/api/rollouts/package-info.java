/** Serves the routes that start, follow, pause, resume and cancel rollouts. */
@NullMarked
package io.plimsoll.api.rollouts;

import org.jspecify.annotations.NullMarked;
