/** Holds what the providers' price catalogues share, and an account's settings for prices. */
@NullMarked
package io.plimsoll.cloud.price;

import org.jspecify.annotations.NullMarked;
