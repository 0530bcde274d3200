/** Nova 2.1: servers and their life cycle. */
@NullMarked
package io.muster.simulator.openstack.nova;

import org.jspecify.annotations.NullMarked;
