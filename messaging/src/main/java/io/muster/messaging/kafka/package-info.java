/** The engine's log, on Kafka. */
@NullMarked
package io.muster.messaging.kafka;

import org.jspecify.annotations.NullMarked;
