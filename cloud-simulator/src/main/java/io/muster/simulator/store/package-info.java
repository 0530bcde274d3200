/** A cloud's records: indexed tables in memory, made durable by an append-only journal. */
@NullMarked
package io.muster.simulator.store;

import org.jspecify.annotations.NullMarked;
