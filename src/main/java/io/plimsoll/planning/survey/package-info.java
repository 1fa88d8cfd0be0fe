/** Reads a snapshot into the terms that the rules use: groups, slices, members and capacity. */
@NullMarked
package io.plimsoll.planning.survey;

import org.jspecify.annotations.NullMarked;
