/** Turns Kubernetes objects into the compact model. */
@NullMarked
package io.plimsoll.kubernetes.convert;

import org.jspecify.annotations.NullMarked;
