/** The steps of growing and draining. Each is committed before it is taken, and none sleeps. */
@NullMarked
package io.plimsoll.operations;

import org.jspecify.annotations.NullMarked;
