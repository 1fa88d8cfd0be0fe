/** Reads YAML from users, within limits on what its anchors and aliases may cost. */
@NullMarked
package io.plimsoll.kubernetes.yaml;

import org.jspecify.annotations.NullMarked;
