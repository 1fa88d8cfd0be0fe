/** Carries calls to API servers without blocking, on a few threads that all clusters share. */
@NullMarked
package io.plimsoll.kubernetes.http;

import org.jspecify.annotations.NullMarked;
