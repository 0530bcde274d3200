/** What OpenStack's services share: routes, paging, time formats and request schemas. */
@NullMarked
package io.muster.simulator.openstack.common;

import org.jspecify.annotations.NullMarked;
