/** A compact copy of what a cluster's API server holds. */
@NullMarked
package io.plimsoll.model.cluster;

import org.jspecify.annotations.NullMarked;
