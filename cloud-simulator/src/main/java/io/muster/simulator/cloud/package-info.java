/** Runs one simulated cloud: its time, its faults, its call counts and its durability. */
@NullMarked
package io.muster.simulator.cloud;

import org.jspecify.annotations.NullMarked;
