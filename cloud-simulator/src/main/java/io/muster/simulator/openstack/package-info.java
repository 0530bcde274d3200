/** The simulated OpenStack: its services put together, and its ledger. */
@NullMarked
package io.muster.simulator.openstack;

import org.jspecify.annotations.NullMarked;
