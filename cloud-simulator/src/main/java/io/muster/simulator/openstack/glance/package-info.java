/** Glance v2: images. */
@NullMarked
package io.muster.simulator.openstack.glance;

import org.jspecify.annotations.NullMarked;
