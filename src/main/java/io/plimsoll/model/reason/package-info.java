/** Why something is done or not done, and the catalogue of all such reasons. */
@NullMarked
package io.plimsoll.model.reason;

import org.jspecify.annotations.NullMarked;
