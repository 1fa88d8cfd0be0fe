/** Makes a snapshot of a dump, by assuming what a dump does not say. */
@NullMarked
package io.plimsoll.whatif.dump;

import org.jspecify.annotations.NullMarked;
