/** The port through which Plimsoll reads and changes a cluster, and its fabric8 adapter. */
@NullMarked
package io.plimsoll.kubernetes;

import org.jspecify.annotations.NullMarked;
