/** Works out the manifests and commands that mend reasons. */
@NullMarked
package io.plimsoll.planning.remedies;

import org.jspecify.annotations.NullMarked;
