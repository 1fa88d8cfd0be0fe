/** Immutable values. They see only the JDK: no clock, no randomness, no framework. */
@NullMarked
package io.plimsoll.model;

import org.jspecify.annotations.NullMarked;
