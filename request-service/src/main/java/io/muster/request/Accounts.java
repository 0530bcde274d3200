package io.muster.request;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.muster.core.api.AccountStatus;
import io.muster.core.api.Problem;
import io.muster.core.spec.CloudKind;
import io.muster.core.spec.Names;
import io.muster.core.text.Json;
import io.muster.core.text.Spelling;
import io.muster.core.text.Texts;
import io.muster.messaging.kafka.DeadLetters;
import io.muster.messaging.kafka.Inlet;
import io.muster.messaging.runtime.Ticker;
import io.muster.messaging.store.Database;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import io.quarkus.panache.common.Sort;
import io.smallrye.common.annotation.Blocking;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.eclipse.microprofile.reactive.messaging.Message;

/** The accounts that provisioners have announced. */
@ApplicationScoped
public class Accounts implements PanacheRepositoryBase<AccountRow, String> {
    private final Database database;
    private final Inlet inlet;
    private final DeadLetters deadLetters;
    private final Ticker changed = new Ticker();

    Accounts(Database database, Inlet inlet, DeadLetters deadLetters) {
        this.database = database;
        this.inlet = inlet;
        this.deadLetters = deadLetters;
    }

    public List<AccountStatus> all() {
        return database.call(
                () -> listAll(Sort.by("name")).stream().map(AccountRow::read).toList());
    }

    Map<String, CloudKind> clouds() {
        return all().stream().collect(Collectors.toMap(AccountStatus::name, AccountStatus::cloud));
    }

    AccountStatus named(String name) {
        List<AccountStatus> all = all();
        return all.stream()
                .filter(account -> account.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Problem.Kind.NOT_FOUND.exception("There is no account named " + Texts.quoted(name)
                        + Spelling.hint(
                                name, all.stream().map(AccountStatus::name).toList())));
    }

    /** The account once it is as wanted, or as it is when the time is up. */
    AccountStatus await(String name, Duration atMost, Predicate<AccountStatus> wanted) {
        boolean unused = changed.await(atMost, () -> wanted.test(named(name)));
        return named(name);
    }

    @Incoming("accounts")
    @Blocking
    CompletionStage<Void> read(Message<ConsumerRecords<byte[], byte[]>> batch) {
        return inlet.inTransactions(batch, records -> {
            records.forEach(this::note);
            database.afterCommit(changed::tick);
        });
    }

    private void note(ConsumerRecord<byte[], byte[]> record) {
        String name = record.key() == null ? "" : new String(record.key(), UTF_8);
        if (Names.isValidForAccount(name) && record.value() == null) {
            deleteById(name);
            flush();
            return;
        }
        Json.readWhole(record.value(), AccountStatus.class)
                .filter(account -> account.name().equals(name) && Names.isValidForAccount(name))
                .ifPresentOrElse(
                        account -> getEntityManager().merge(new AccountRow(account)),
                        () -> deadLetters.send(record, "not an account on a cloud that this release knows"));
    }
}
