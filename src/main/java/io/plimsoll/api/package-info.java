/** HTTP: the conventions that all routes share. Each resource has a sub-package. */
@NullMarked
package io.plimsoll.api;

import org.jspecify.annotations.NullMarked;
