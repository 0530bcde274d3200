/** One region of EC2, and as much of STS as logging in takes. */
@NullMarked
package io.muster.simulator.aws;

import org.jspecify.annotations.NullMarked;
