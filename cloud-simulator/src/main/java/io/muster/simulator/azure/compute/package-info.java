/** The Microsoft.Compute provider. */
@NullMarked
package io.muster.simulator.azure.compute;

import org.jspecify.annotations.NullMarked;
