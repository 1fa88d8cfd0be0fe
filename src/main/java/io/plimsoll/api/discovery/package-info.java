/** The route that lists what the clouds have for a cluster. */
@NullMarked
package io.plimsoll.api.discovery;

import org.jspecify.annotations.NullMarked;
