package io.muster.request.notices;

import io.muster.core.api.AccountStatus;
import io.muster.core.json.Json;
import io.muster.core.notices.Episode;
import io.muster.core.notices.Notice;
import io.muster.core.notices.NoticeDecision;
import io.muster.core.notices.NoticeRule;
import io.muster.core.notices.TroubleKind;
import io.muster.core.notices.Troubles;
import io.muster.core.text.Durations;
import io.muster.engine.Engine;
import io.muster.engine.log.Topic;
import io.muster.engine.requests.RequestService;
import io.muster.messaging.store.Database;
import io.muster.request.client.StatusProxy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;

/** Asks status-service what is wrong, and stores what the rules make of it. An episode and its notice are one transaction. */
@Singleton
class TroubleWatcher {
    private static final Logger LOG = Logger.getLogger(TroubleWatcher.class);
    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(2);

    /** status-service reads a journal for each group, so many groups are asked for less often. */
    private static final Duration FOR_EACH_GROUP = Duration.ofMillis(5);

    private static final Duration LONGEST_REST = Duration.ofSeconds(30);

    private final Engine engine;
    private final RequestService service;
    private final StatusProxy status;
    private final Database database;
    private final EpisodeTable episodes;
    private final NoticeQueue queue;
    private final Optional<String> consoleUrl;
    private Set<TroubleKind> lastCut = Set.of();

    TroubleWatcher(
            Engine engine,
            RequestService service,
            StatusProxy status,
            Database database,
            @ConfigProperty(name = "muster.notices.console-url") Optional<String> consoleUrl) {
        this.engine = engine;
        this.service = service;
        this.status = status;
        this.database = database;
        this.consoleUrl = consoleUrl;
        episodes = new EpisodeTable(database);
        queue = new NoticeQueue(database);
    }

    /** Returns how long to rest. While status-service has no answer it throws, and nothing fires or is resolved. For one thread. */
    Duration look(List<NoticeRule> rules) {
        if (rules.isEmpty() || !engine.progress().hasCaughtUp(Topic.ACCOUNTS)) {
            return BETWEEN_LOOKS;
        }
        Instant asked = engine.clock().instant();
        AccountStatus.Page accounts = new AccountStatus.Page(service.accounts().all());
        Troubles troubles = Json.read(status.text(client -> client.troubles(accounts)), Troubles.class);
        if (!lastCut.containsAll(troubles.cut())) {
            LOG.warnf(
                    "There are over %d troubles of a kind, so some get no notice, and none of that kind is resolved",
                    Troubles.MOST_GROUPS);
        }
        lastCut = troubles.cut();
        database.run(() -> {
            if (episodes.tryLock()) {
                Map<String, List<Episode>> remembered = episodes.noteLook(rules, asked);
                rules.forEach(rule -> Optional.ofNullable(remembered.get(rule.id()))
                        .ifPresent(before -> decide(rule, before, troubles, asked)));
            }
        });
        return Durations.shorter(
                BETWEEN_LOOKS.plus(FOR_EACH_GROUP.multipliedBy(troubles.groups().size())), LONGEST_REST);
    }

    private void decide(NoticeRule rule, List<Episode> before, Troubles troubles, Instant now) {
        // Only a trouble that is remembered can give a notice, so a quiet rule costs no query.
        int room = before.isEmpty() ? 0 : queue.room(rule.webhook());
        NoticeDecision decision = NoticeDecision.of(rule, before, troubles, now, room);
        if (!decision.episodes().equals(before)) {
            episodes.save(rule, decision.episodes());
        }
        for (Notice notice : decision.notices()) {
            queue.add(
                    rule.webhook(),
                    "msg_" + engine.ids().get(),
                    consoleUrl.map(notice::linkedTo).orElse(notice));
        }
    }
}
