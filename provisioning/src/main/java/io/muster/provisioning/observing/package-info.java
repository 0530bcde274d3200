/** Lists instances, keeps status true, and sweeps up what should not exist. */
@NullMarked
package io.muster.provisioning.observing;

import org.jspecify.annotations.NullMarked;
