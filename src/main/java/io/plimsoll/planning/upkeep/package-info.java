/** Keeps a group's state in the cloud safe and truthful, whatever the pods need. */
@NullMarked
package io.plimsoll.planning.upkeep;

import org.jspecify.annotations.NullMarked;
