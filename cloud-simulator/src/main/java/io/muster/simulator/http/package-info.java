/** HTTP as every simulated cloud needs it: requests, replies, routes and a listener. */
@NullMarked
package io.muster.simulator.http;

import org.jspecify.annotations.NullMarked;
