/** What a test can set, do and see in the simulated MAAS. */
@NullMarked
package io.muster.simulator.maas.control;

import org.jspecify.annotations.NullMarked;
