/** The port through which Plimsoll lists and resizes groups, with a sub-package for each provider. */
@NullMarked
package io.plimsoll.cloud;

import org.jspecify.annotations.NullMarked;
