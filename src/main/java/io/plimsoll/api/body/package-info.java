/** Reads request bodies into spec records, and finds all that is wrong with their form. */
@NullMarked
package io.plimsoll.api.body;

import org.jspecify.annotations.NullMarked;
