/** Starts and watches Kafka, PostgreSQL, the simulator and the services on one machine. */
@NullMarked
package io.muster.stack;

import org.jspecify.annotations.NullMarked;
