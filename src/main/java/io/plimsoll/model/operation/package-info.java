/** Stored state machines that carry actions out. */
@NullMarked
package io.plimsoll.model.operation;

import org.jspecify.annotations.NullMarked;
