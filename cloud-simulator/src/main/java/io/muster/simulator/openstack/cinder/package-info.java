/** Cinder v3: volumes. */
@NullMarked
package io.muster.simulator.openstack.cinder;

import org.jspecify.annotations.NullMarked;
