/** Entra ID's client credentials flow. */
@NullMarked
package io.muster.simulator.azure.entra;

import org.jspecify.annotations.NullMarked;
