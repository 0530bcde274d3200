/** The Microsoft.Network provider. */
@NullMarked
package io.muster.simulator.azure.network;

import org.jspecify.annotations.NullMarked;
