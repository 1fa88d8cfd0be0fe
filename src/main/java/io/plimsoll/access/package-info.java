/** Who may call the service. */
@NullMarked
package io.plimsoll.access;

import org.jspecify.annotations.NullMarked;
