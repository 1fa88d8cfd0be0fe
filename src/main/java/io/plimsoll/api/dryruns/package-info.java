/** Says what a write would lead to, without making it. */
@NullMarked
package io.plimsoll.api.dryruns;

import org.jspecify.annotations.NullMarked;
