/** Reads a kubeconfig's text, without running a program, opening a file or looking up a name. */
@NullMarked
package io.plimsoll.kubernetes.kubeconfig;

import org.jspecify.annotations.NullMarked;
