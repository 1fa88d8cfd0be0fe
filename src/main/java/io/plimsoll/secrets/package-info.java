/** Encryption at rest. */
@NullMarked
package io.plimsoll.secrets;

import org.jspecify.annotations.NullMarked;
