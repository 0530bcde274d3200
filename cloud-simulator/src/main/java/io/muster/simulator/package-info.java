/** Starts the simulated clouds, in this process or as a program, and reaches a running simulator. */
@NullMarked
package io.muster.simulator;

import org.jspecify.annotations.NullMarked;
