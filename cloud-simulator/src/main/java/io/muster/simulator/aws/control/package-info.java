/** The settings, operator's acts and ledger of the simulated AWS. */
@NullMarked
package io.muster.simulator.aws.control;

import org.jspecify.annotations.NullMarked;
