/** What is coming for unschedulable pods, or why nothing is. */
@NullMarked
package io.plimsoll.api.pendingpods;

import org.jspecify.annotations.NullMarked;
