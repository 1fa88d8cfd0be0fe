/** Auto Scaling groups and EKS. */
@NullMarked
package io.plimsoll.cloud.aws;

import org.jspecify.annotations.NullMarked;
