package io.muster.messaging.kafka;

import jakarta.inject.Singleton;
import java.util.Collection;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Stops a service whose log has lost its first records. It would skip them in silence, and their machines would vanish. */
@Singleton
class LogBeginning {
    private final Persistence persistence;
    private final boolean lossAccepted;

    LogBeginning(Persistence persistence, @ConfigProperty(name = "muster.accept-lost-events") boolean lossAccepted) {
        this.persistence = persistence;
        this.lossAccepted = lossAccepted;
    }

    /** Takes the offset of each partition's oldest record. */
    void require(Collection<Long> starts) {
        long lost = starts.stream().mapToLong(Long::longValue).sum();
        if (lost > 0 && !lossAccepted) {
            throw persistence.exit(Persistence.FatalException.lostBeginning(lost));
        }
    }
}
