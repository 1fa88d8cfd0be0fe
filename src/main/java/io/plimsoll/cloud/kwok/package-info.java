/** A provider that makes Node objects instead of machines, for trials and tests. */
@NullMarked
package io.plimsoll.cloud.kwok;

import org.jspecify.annotations.NullMarked;
