/** Wiring, start-up and the embedded database. */
@NullMarked
package io.plimsoll.boot;

import org.jspecify.annotations.NullMarked;
