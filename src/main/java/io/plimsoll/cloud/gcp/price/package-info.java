/** Prices Compute Engine's machine types from the SKUs of the Cloud Billing catalogue. */
@NullMarked
package io.plimsoll.cloud.gcp.price;

import org.jspecify.annotations.NullMarked;
