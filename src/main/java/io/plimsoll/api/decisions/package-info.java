/** The history of decisions. */
@NullMarked
package io.plimsoll.api.decisions;

import org.jspecify.annotations.NullMarked;
