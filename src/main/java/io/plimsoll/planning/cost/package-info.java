/** Prices the machines that run and the actions that change them, and charges pods for their share. */
@NullMarked
package io.plimsoll.planning.cost;

import org.jspecify.annotations.NullMarked;
