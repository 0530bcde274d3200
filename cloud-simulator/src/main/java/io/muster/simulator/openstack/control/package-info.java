/** The settings, operator's acts and ledger of the simulated OpenStack. */
@NullMarked
package io.muster.simulator.openstack.control;

import org.jspecify.annotations.NullMarked;
