/** Describes the API in OpenAPI 3.0, from the routes and records themselves. */
@NullMarked
package io.plimsoll.api.openapi;

import org.jspecify.annotations.NullMarked;
