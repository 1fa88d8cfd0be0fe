/** Learns which EC2 instances are about to go, by polling and from an SQS queue. */
@NullMarked
package io.plimsoll.cloud.aws.interruption;

import org.jspecify.annotations.NullMarked;
