/** Node groups: what was registered, and what the cloud shows. */
@NullMarked
package io.plimsoll.model.group;

import org.jspecify.annotations.NullMarked;
