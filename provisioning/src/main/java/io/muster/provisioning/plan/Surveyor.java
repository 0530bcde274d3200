package io.muster.provisioning.plan;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.lifecycle.Machine;
import io.muster.core.plan.Answer;
import io.muster.core.plan.Question;
import io.muster.core.spec.Vault;
import io.muster.provisioning.cloud.Cloud;
import io.muster.provisioning.observing.TokenIndex;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers one account's questions within a time limit, and keeps plans from harming the account. */
public final class Surveyor {
    private static final int MOST_AT_ONCE = 4;

    private final Executor threads;
    private final InstantSource clock;
    private final Duration timeLimit;
    private final Semaphore slots = new Semaphore(MOST_AT_ONCE);
    private volatile @Nullable Refusal refusal;

    /**
     * The account as its worker has it now.
     *
     * @param error why the worker's last login or list call failed
     * @param observeInterval how soon the worker meets whatever a survey has met
     */
    public record Connection(
            Cloud cloud, @Nullable CloudError error, Duration observeInterval, TokenIndex index, Vault vault) {}

    /** A login that a survey saw refused, and that the worker may not know of yet. New credentials mean a new cloud. */
    private record Refusal(Cloud cloud, CloudError error, Instant until) {}

    public Surveyor(Executor threads, InstantSource clock, Duration timeLimit) {
        this.threads = threads;
        this.clock = clock;
        this.timeLimit = timeLimit;
    }

    /** It does not block. {@code running} gives the machines that {@link Question#machines} names, and may. */
    public CompletableFuture<Answer> answer(Question question, Connection account, Supplier<List<Machine>> running) {
        CloudError refused = knownRefusal(account);
        if (refused != null) {
            return CompletableFuture.completedFuture(Answer.failed(question.id(), refused));
        }
        if (!slots.tryAcquire()) {
            return CompletableFuture.completedFuture(Answer.failed(
                    question.id(),
                    Finding.INTERRUPTED.error(
                            Operation.OBSERVE, MOST_AT_ONCE + " other plans are still waiting for it.")));
        }
        Survey survey = new Survey(question, account, threads);
        return survey.start(running)
                .whenComplete((done, failure) -> slots.release())
                .copy()
                .completeOnTimeout(null, timeLimit.toMillis(), TimeUnit.MILLISECONDS)
                .thenApplyAsync(done -> noted(survey.close(), account), threads);
    }

    private @Nullable CloudError knownRefusal(Connection account) {
        if (account.error() != null && account.error().refusesLogin()) {
            return account.error();
        }
        Refusal last = refusal;
        return last != null
                        && last.cloud().equals(account.cloud())
                        && clock.instant().isBefore(last.until())
                ? last.error()
                : null;
    }

    private Answer noted(Answer answer, Connection account) {
        CloudError failure = answer.failure();
        if (failure != null && failure.refusesLogin()) {
            refusal = new Refusal(account.cloud(), failure, clock.instant().plus(account.observeInterval()));
        }
        return answer;
    }
}
