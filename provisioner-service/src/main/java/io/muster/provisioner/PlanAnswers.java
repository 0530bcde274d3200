package io.muster.provisioner;

import io.muster.core.lifecycle.Machine;
import io.muster.core.plan.Answer;
import io.muster.core.plan.Question;
import io.muster.engine.log.Topic;
import io.muster.engine.store.Journals;
import io.muster.messaging.kafka.TransientTopics;
import io.muster.messaging.runtime.Threads;
import io.muster.messaging.store.Database;
import io.muster.provisioning.plan.Surveyor;
import io.muster.provisioning.runtime.Dispatcher;
import io.muster.provisioning.runtime.ProvisionerService;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** Answers plans' questions about the accounts that this replica has the lease of. Every replica hears every question. */
@Singleton
class PlanAnswers {
    private static final Logger LOG = Logger.getLogger(PlanAnswers.class);

    private final TransientTopics topics;
    private final Dispatcher dispatcher;
    private final Database database;
    private final Journals journals;
    private final InstantSource clock;
    private final Map<String, Surveyor> surveyors = new ConcurrentHashMap<>();

    /** Each account's surveyor bounds how many threads this makes. */
    private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("plan"));

    PlanAnswers(
            TransientTopics topics,
            ProvisionerService service,
            Database database,
            Journals journals,
            InstantSource clock) {
        this.topics = topics;
        dispatcher = service.dispatcher();
        this.database = database;
        this.journals = journals;
        this.clock = clock;
    }

    void start(@Observes StartupEvent start) {
        topics.listen(
                Topic.PLAN_QUESTIONS,
                Question.class,
                account -> dispatcher.connection(account).isPresent(),
                this::answer);
    }

    private void answer(Question question) {
        dispatcher.connection(question.account()).ifPresent(account -> {
            say(Answer.receipt(question.id()));

            var unused = surveyors
                    .computeIfAbsent(question.account(), any -> new Surveyor(threads, clock, Question.TIME_LIMIT))
                    .answer(question, account, () -> machines(question.machines()))
                    .thenAccept(this::say);
        });
    }

    private List<Machine> machines(List<String> names) {
        return database.call(() -> journals.read(names)).values().stream()
                .flatMap(journal -> Stream.ofNullable(journal.machine()))
                .toList();
    }

    private void say(Answer answer) {
        try {
            topics.say(Topic.PLAN_ANSWERS, answer.id(), answer);
        } catch (RuntimeException e) {
            LOG.warnf("A plan's answer was lost, so its machines are reported as unchecked: %s", e);
        }
    }
}
