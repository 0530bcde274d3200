package io.muster.messaging;

import io.muster.core.text.Exceptions;
import io.muster.messaging.kafka.Broker;
import io.muster.messaging.kafka.Persistence;
import jakarta.transaction.RollbackException;
import java.sql.SQLException;
import org.apache.kafka.common.KafkaException;

/** Tells a failure of Kafka or PostgreSQL, which waiting mends, from a bug, which it does not. */
public final class Outages {

    /** The SQLSTATE class for a value that the database will never take. */
    private static final String DATA_EXCEPTION = "22";

    private Outages() {}

    public static boolean isOutage(Throwable failure) {
        return Exceptions.chain(failure)
                .anyMatch(cause -> cause instanceof Broker.UnavailableException
                        || cause instanceof Persistence.FatalException
                        || cause instanceof KafkaException
                        || cause instanceof RollbackException
                        || (cause instanceof SQLException sql
                                && !String.valueOf(sql.getSQLState()).startsWith(DATA_EXCEPTION)));
    }
}
