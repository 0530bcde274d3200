package io.muster.request;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.muster.core.spec.AccountInfo;
import io.muster.core.spec.CloudKind;
import io.muster.core.spec.Names;
import io.muster.core.text.Json;
import io.muster.core.text.Named;
import io.muster.messaging.kafka.DeadLetters;
import io.muster.messaging.kafka.Inlet;
import io.muster.messaging.store.Database;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import io.smallrye.common.annotation.Blocking;
import jakarta.enterprise.context.ApplicationScoped;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.eclipse.microprofile.reactive.messaging.Message;

/** The accounts that provisioners have announced. */
@ApplicationScoped
class Accounts implements PanacheRepositoryBase<AccountRow, String> {
    private final Database database;
    private final Inlet inlet;
    private final DeadLetters deadLetters;

    Accounts(Database database, Inlet inlet, DeadLetters deadLetters) {
        this.database = database;
        this.inlet = inlet;
        this.deadLetters = deadLetters;
    }

    Map<String, CloudKind> clouds() {
        return database.call(() -> listAll().stream()
                .map(AccountRow::read)
                .collect(Collectors.toMap(AccountInfo::name, AccountInfo::cloud)));
    }

    @Incoming("accounts")
    @Blocking
    CompletionStage<Void> read(Message<ConsumerRecords<byte[], byte[]>> batch) {
        return inlet.inOneTransaction(batch, records -> records.forEach(this::note));
    }

    private void note(ConsumerRecord<byte[], byte[]> record) {
        String name = record.key() == null ? "" : new String(record.key(), UTF_8);
        if (Names.isValidForAccount(name) && record.value() == null) {
            deleteById(name);
            flush();
            return;
        }
        Named.parse(CloudKind.class, Names.isValidForAccount(name) ? cloudOf(record.value()) : "")
                .ifPresentOrElse(
                        cloud -> getEntityManager().merge(new AccountRow(new AccountInfo(name, cloud))),
                        () -> deadLetters.send(record, "not an account on a cloud that this release knows"));
    }

    private static String cloudOf(byte[] announcement) {
        try {
            return Json.MAPPER.readTree(announcement).path("cloud").asText();
        } catch (IOException notJson) {
            return "";
        }
    }
}
