/** The simulated Azure's settings, acts and ledger. */
@NullMarked
package io.muster.simulator.azure.control;

import org.jspecify.annotations.NullMarked;
