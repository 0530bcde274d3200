/** MAAS's API 2.0: nodes with their states, storage and network. */
@NullMarked
package io.muster.simulator.maas;

import org.jspecify.annotations.NullMarked;
