/** Keystone v3: logins, tokens and the catalog. */
@NullMarked
package io.muster.simulator.openstack.keystone;

import org.jspecify.annotations.NullMarked;
