/** Scales managed instance groups and GKE node pools, and signs in to GKE clusters. */
@NullMarked
package io.plimsoll.cloud.gcp;

import org.jspecify.annotations.NullMarked;
