/** The route for the catalogue of reasons. */
@NullMarked
package io.plimsoll.api.reasons;

import org.jspecify.annotations.NullMarked;
