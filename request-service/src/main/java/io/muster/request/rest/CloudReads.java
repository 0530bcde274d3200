package io.muster.request.rest;

import io.muster.core.access.Rights;
import io.muster.core.api.ConsoleOutput;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.muster.core.api.Unmanaged;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.plan.Answer;
import io.muster.core.plan.Question;
import io.muster.core.spec.Secret;
import io.muster.core.spec.Vault;
import io.muster.core.text.Durations;
import io.muster.core.text.Texts;
import io.muster.engine.Engine;
import io.muster.engine.log.Topic;
import io.muster.engine.requests.RequestService;
import io.muster.web.Caller;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads what only a cloud knows, by asking the account's provisioner. Nothing of it is stored. */
@Singleton
public class CloudReads {
    /** Each holds a thread until its account has answered. */
    private static final int MOST_AT_ONCE = 8;

    private final RequestService service;
    private final Engine engine;
    private final PlanQuestions provisioners;
    private final Vault vault;
    private final Semaphore slots = new Semaphore(MOST_AT_ONCE);

    CloudReads(RequestService service, Engine engine, PlanQuestions provisioners, Vault vault) {
        this.service = service;
        this.engine = engine;
        this.provisioners = provisioners;
        this.vault = vault;
    }

    public ConsoleOutput serialConsole(String name, Caller caller) {
        if (!caller.mayWrite()) {
            throw Problem.Kind.FORBIDDEN.exception(Texts.quoted(caller.name())
                    + " may only read. A serial console can hold secrets, so it needs the right to write.");
        }
        MachineStatus machine = current(WritesResource.checked(name), caller);
        String instanceId = machine.instanceId();
        if (instanceId == null) {
            throw Problem.Kind.CONFLICT.exception(
                    "Machine `" + name + "` is " + machine.phase().id() + ", and has no instance.");
        }
        Secret sealed = ask(Question.aboutConsole(engine.ids().get(), machine.account(), name), Answer::console);
        String text = vault.open(sealed)
                .orElseThrow(() -> Problem.Kind.INTERNAL.exception(
                        "The provisioner's answer cannot be opened. Give it the MUSTER_KEY_FILE of request-service."));
        return new ConsoleOutput(name, instanceId, text);
    }

    /** A member is not shown what is, or may have been, some machine's. */
    Unmanaged.Page unmanaged(String account, Rights rights) {
        if (!rights.seesAccount(account)) {
            throw Rights.refusal(
                    "Account " + Texts.quoted(account) + " is not among the `accounts` of " + rights.describe());
        }
        service.intake().awaitReady();
        service.intake().requireCurrent(Topic.ACCOUNTS);
        String known = service.accounts().named(account, rights).name();
        Unmanaged.Page all = ask(Question.aboutUnmanaged(engine.ids().get(), known), Answer::unmanaged);
        return rights.isUnlimited()
                ? all
                : new Unmanaged.Page(
                        known,
                        all.instances().stream()
                                .filter(instance -> !instance.stray())
                                .toList(),
                        List.of());
    }

    private MachineStatus current(String name, Caller caller) {
        service.intake().awaitReady();
        service.intake().requireCurrent(Topic.EVENTS);
        return ReadsResource.accepted(engine, name, caller).orElseThrow(() -> ProblemException.noMachine(name));
    }

    private <T> T ask(Question question, Function<Answer, @Nullable T> part) {
        if (!slots.tryAcquire()) {
            throw Problem.Kind.UNAVAILABLE.exception(
                    MOST_AT_ONCE + " other reads are waiting for their clouds; try again.");
        }
        try {
            String account = question.account();
            Answer answer = provisioners.ask(List.of(question)).get(account);
            if (answer == null) {
                throw Problem.Kind.UNAVAILABLE.exception("No provisioner answers for account `" + account + "`.");
            }
            return Optional.ofNullable(part.apply(answer))
                    .orElseThrow(() -> new ProblemException(problem(account, answer.failure())));
        } finally {
            slots.release();
        }
    }

    /** Clients send a request again after a 502 or a 503, so a cloud's refusal is neither. */
    static Problem problem(String account, @Nullable CloudError failure) {
        if (failure == null) {
            return Problem.Kind.UNAVAILABLE.problem(
                    "Account `" + account + "` did not answer within " + Durations.format(Question.TIME_LIMIT) + ".");
        }
        String words = "Account `" + account + "`: " + failure.message()
                + (failure.status() == null ? "" : " (HTTP " + failure.status() + ")");
        if (Finding.INTERRUPTED.code().equals(failure.code())) {
            return Problem.Kind.UNAVAILABLE.problem(words);
        }
        return Finding.UNSUPPORTED.code().equals(failure.code())
                ? new Problem("urn:muster:problem:cloud-cannot", "The cloud cannot do this", 501, words, null)
                : new Problem("urn:muster:problem:cloud-failed", "The cloud refused, or failed", 424, words, null);
    }
}
