/** What the planner concludes: actions, a verdict for each node and pod, and what it will remember. */
@NullMarked
package io.plimsoll.model.decision;

import org.jspecify.annotations.NullMarked;
