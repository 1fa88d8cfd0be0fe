/** Turns the manifests of workloads into the pods that they would run. */
@NullMarked
package io.plimsoll.kubernetes.workloads;

import org.jspecify.annotations.NullMarked;
