package io.muster.provisioner.runtime;

import io.muster.core.api.Pause;
import io.muster.core.spec.Names;
import io.muster.core.text.Json;
import io.muster.messaging.kafka.DeadLetters;
import io.muster.messaging.kafka.Inlet;
import io.muster.messaging.store.Database;
import io.smallrye.common.annotation.Blocking;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.eclipse.microprofile.reactive.messaging.Message;

/** The accounts that are paused, as {@code muster.pauses} has them. */
@Singleton
class Pauses {
    private final Database database;
    private final Inlet inlet;
    private final DeadLetters deadLetters;
    private volatile Runnable onChange = () -> {};

    Pauses(Database database, Inlet inlet, DeadLetters deadLetters) {
        this.database = database;
        this.inlet = inlet;
        this.deadLetters = deadLetters;
    }

    void onChange(Runnable listener) {
        onChange = listener;
    }

    /** Needs a transaction. */
    Set<String> accounts() {
        return Set.copyOf(database.query(row -> row.getString(1), "select account from paused_account"));
    }

    @Incoming("pauses")
    @Blocking
    CompletionStage<Void> read(Message<ConsumerRecords<byte[], byte[]>> batch) {
        return inlet.inTransactions(batch, records -> {
            records.forEach(this::note);
            database.afterCommit(onChange);
        });
    }

    private void note(ConsumerRecord<byte[], byte[]> record) {
        Optional<Pause> pause =
                Json.readWhole(record.value(), Pause.class).filter(each -> Names.isValidForAccount(each.account()));
        if (pause.isEmpty()) {
            deadLetters.send(record, "not a pause of an account");
        } else if (pause.get().paused()) {
            database.update(
                    "insert into paused_account values (?) on conflict do nothing",
                    pause.get().account());
        } else {
            database.update(
                    "delete from paused_account where account = ?", pause.get().account());
        }
    }
}
