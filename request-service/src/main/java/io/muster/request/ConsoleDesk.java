package io.muster.request;

import io.muster.core.api.AccountStatus;
import io.muster.core.api.Receipt;
import io.muster.core.event.Cause;
import io.muster.core.text.Batches;
import io.muster.messaging.kafka.Relay;
import io.muster.messaging.kafka.Topic;
import io.muster.messaging.store.Database;
import io.muster.web.Caller;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the console may ask of request-service's own records. */
@Singleton
public class ConsoleDesk {
    private static final int NAMES_PER_TRANSACTION = 1000;
    private static final Duration PUBLISH_WAIT = Duration.ofSeconds(3);

    private final Intake intake;
    private final Accounts accounts;
    private final Database database;
    private final Relay relay;

    ConsoleDesk(Intake intake, Accounts accounts, Database database, Relay relay) {
        this.intake = intake;
        this.accounts = accounts;
        this.database = database;
        this.relay = relay;
    }

    public List<AccountStatus> accounts() {
        return accounts.all();
    }

    /** With a {@code uid}, it is refused if the name has since gone to another machine. */
    public List<Receipt> retry(List<String> names, @Nullable String uid, Caller caller) {
        Cause cause = new Cause(caller.requireWriter().name(), null, null);
        names.forEach(WritesResource::checked);
        intake.awaitReady();
        intake.requireCurrent(Topic.EVENTS);
        List<Receipt> receipts = new ArrayList<>();
        for (List<String> some : Batches.of(names, NAMES_PER_TRANSACTION)) {
            receipts.addAll(database.call(
                    () -> intake.write(some, cause, false, (desk, journal) -> Optional.of(desk.retry(journal, uid)))));
        }
        boolean unused = relay.flush(PUBLISH_WAIT);
        return receipts;
    }
}
