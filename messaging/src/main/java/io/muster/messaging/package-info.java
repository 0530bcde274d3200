/** Gives a service its engine: on PostgreSQL, Kafka and real threads. */
@NullMarked
package io.muster.messaging;

import org.jspecify.annotations.NullMarked;
