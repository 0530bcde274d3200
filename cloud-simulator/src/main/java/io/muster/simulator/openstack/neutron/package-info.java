/** Neutron v2.0: networks, ports and floating IPs. */
@NullMarked
package io.muster.simulator.openstack.neutron;

import org.jspecify.annotations.NullMarked;
