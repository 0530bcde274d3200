package io.muster.request;

import io.muster.core.api.AccountStatus;
import io.muster.core.api.Receipt;
import io.muster.engine.log.Topic;
import io.muster.engine.outbox.OutboxRelay;
import io.muster.engine.requests.Accounts;
import io.muster.engine.requests.Intake;
import io.muster.engine.requests.Retries;
import io.muster.web.Caller;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the console may ask of request-service's own records. */
@Singleton
public class ConsoleActions {

    private static final Duration PUBLISH_WAIT = Duration.ofSeconds(3);

    private final Intake intake;
    private final Accounts accounts;
    private final Retries retries;
    private final OutboxRelay relay;

    ConsoleActions(Intake intake, Accounts accounts, Retries retries, OutboxRelay relay) {
        this.intake = intake;
        this.accounts = accounts;
        this.retries = retries;
        this.relay = relay;
    }

    public List<AccountStatus> accounts() {
        return accounts.all();
    }

    /** With a {@code uid}, it is refused if the name has since gone to another machine. */
    public List<Receipt> retry(List<String> names, @Nullable String uid, Caller caller) {
        String actor = caller.requireWriter().name();
        names.forEach(WritesResource::checked);
        intake.awaitReady();
        intake.requireCurrent(Topic.EVENTS);
        List<Receipt> receipts = retries.named(names, uid, actor);
        boolean unused = relay.flush(PUBLISH_WAIT);
        return receipts;
    }
}
