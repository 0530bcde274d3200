/** What a test can ask of any simulated cloud: its ledger, calls, settings and faults. */
@NullMarked
package io.muster.simulator.control;

import org.jspecify.annotations.NullMarked;
