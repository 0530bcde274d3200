package io.muster.request.rest;

import io.muster.core.plan.Answer;
import io.muster.core.plan.Question;
import io.muster.engine.log.Topic;
import io.muster.engine.requests.RequestTables;
import io.muster.engine.store.Store;
import io.muster.messaging.kafka.TransientTopics;
import io.muster.messaging.runtime.PollingSignal;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Puts questions to the provisioners, such as a plan's, and waits a bounded time for their answers. */
@Singleton
class PlanQuestions {
    /** A provisioner sends a receipt at once, so an account that has none is not waited for in full. */
    private static final Duration RECEIPT_WAIT = Duration.ofSeconds(6);

    private static final Duration ANSWER_WAIT = Question.TIME_LIMIT.plus(RECEIPT_WAIT);

    private final TransientTopics topics;
    private final Store store;
    private final RequestTables tables;

    /** By the id of each open question, the latest that has come of it. */
    private final Map<String, Optional<Answer>> open = new ConcurrentHashMap<>();

    private final PollingSignal heard = new PollingSignal();

    PlanQuestions(TransientTopics topics, Store store, RequestTables tables) {
        this.topics = topics;
        this.store = store;
        this.tables = tables;
    }

    void start(@Observes StartupEvent start) {
        topics.listen(Topic.PLAN_ANSWERS, Answer.class, open::containsKey, answer -> {
            open.computeIfPresent(
                    answer.id(), (id, earlier) -> earlier.filter(Answer::last).or(() -> Optional.of(answer)));
            heard.raise();
        });
    }

    /** The answers by account. An account that no provisioner serves has none, and a slow one may have only its receipt. */
    Map<String, Answer> ask(List<Question> questions) {
        String installation = store.call(tables::installation).orElse(null);
        try {
            for (Question question : questions) {
                open.put(question.id(), Optional.empty());
                topics.say(Topic.PLAN_QUESTIONS, question.account(), question.askedBy(installation));
            }
            long start = System.nanoTime();
            boolean unused = heard.await(RECEIPT_WAIT, () -> answers(questions).size() == questions.size());
            unused = heard.await(
                    ANSWER_WAIT.minusNanos(System.nanoTime() - start),
                    () -> answers(questions).values().stream().allMatch(Answer::last));
            return answers(questions);
        } finally {
            questions.forEach(question -> open.remove(question.id()));
        }
    }

    private Map<String, Answer> answers(List<Question> questions) {
        Map<String, Answer> answers = new HashMap<>();
        questions.forEach(question -> open.getOrDefault(question.id(), Optional.empty())
                .ifPresent(answer -> answers.put(question.account(), answer)));
        return answers;
    }
}
