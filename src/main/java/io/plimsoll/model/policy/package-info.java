/** Settings with every default filled in. */
@NullMarked
package io.plimsoll.model.policy;

import org.jspecify.annotations.NullMarked;
