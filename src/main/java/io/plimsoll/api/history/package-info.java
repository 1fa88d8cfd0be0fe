/** The query parameters that the lists of decisions and operations share. */
@NullMarked
package io.plimsoll.api.history;

import org.jspecify.annotations.NullMarked;
