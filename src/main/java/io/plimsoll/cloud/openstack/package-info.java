/** Scales Nova servers, with their Neutron ports and floating IPs. */
@NullMarked
package io.plimsoll.cloud.openstack;

import org.jspecify.annotations.NullMarked;
