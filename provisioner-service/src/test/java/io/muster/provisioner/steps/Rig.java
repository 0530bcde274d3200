package io.muster.provisioner.steps;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.api.MachineStatus;
import io.muster.core.api.Statuses;
import io.muster.core.desk.Desk;
import io.muster.core.diagnosis.Rulebook;
import io.muster.core.event.Cause;
import io.muster.core.event.Event;
import io.muster.core.event.Fact;
import io.muster.core.event.Patience;
import io.muster.core.event.Report;
import io.muster.core.lifecycle.ClosedAttempt;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Phase;
import io.muster.core.policy.Classifier;
import io.muster.core.policy.Policy;
import io.muster.core.spec.CloudKind;
import io.muster.core.spec.Request;
import io.muster.core.spec.RequestReader;
import io.muster.core.spec.Vault;
import io.muster.core.text.Documents;
import io.muster.provisioner.cloud.Account;
import io.muster.provisioner.simulation.Timeline;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The production fold, classifier and steps on one thread and a virtual clock, for scripted cases. Each service has its own journals, and
 * reads the shared log after a random delay, so events overtake each other as they do in production.
 */
final class Rig {
    static final Duration SETTLE_TIME = Duration.ofSeconds(60);
    static final String INSTALLATION = "ours";

    private static final Vault VAULT = new Vault("a key that is long enough for the vault");

    final Timeline time = new Timeline();
    final FakeCloud cloud = new FakeCloud(time);
    final List<Event> log = new ArrayList<>();

    Duration longestDelay = Duration.ofMillis(20);

    /** What an event takes on top of that to reach the log. */
    Duration logDelay = Duration.ZERO;

    private final Account account = new Account(
            "lab",
            CloudKind.OPENSTACK,
            new Patience(SETTLE_TIME, Duration.ofMinutes(20), Duration.ofMinutes(5)),
            Duration.ofMinutes(1),
            8,
            permit -> cloud);
    private final Random random = new Random(1);
    private final Classifier policy = new Classifier(new Rulebook(), Policy.defaults(), random);
    private final Service requests = new Service(journal -> {});
    private final Service classifier = new Service(this::classify);
    private final Service provisioner = new Service(this::provision);
    private AccountWorker worker;
    private Instant nextTurn = Instant.MAX;
    private boolean paused;
    private int ids;

    Rig() {
        restart();
    }

    /** Applies one fleet entry, given without its account, and by default with image {@code base} and size {@code small}. */
    void apply(String entry) {
        String yaml = "{<<: {account: lab, image: base, size: small}, " + entry + "}";
        var fleet = new RequestReader(Map.of("lab", CloudKind.OPENSTACK), VAULT)
                .readFleets(Documents.parse(yaml.getBytes(UTF_8)));
        for (Request.Wanted wanted : fleet.machines()) {
            requests.save(desk().apply(requests.journal(wanted.name()), wanted).journal());
        }
    }

    void retry(String name) {
        requests.save(desk().retry(requests.journal(name), null).journal());
    }

    void destroy(String name) {
        requests.save(desk().destroy(requests.journal(name), null).journal());
    }

    Machine expected(String name) {
        return requests.journal(name).expected().machine();
    }

    MachineStatus status(String name) {
        return Statuses.of(requests.journal(name).expected(), time.instant()).orElseThrow();
    }

    List<MachineStatus> statuses() {
        return requests.journals.keySet().stream().map(this::status).toList();
    }

    long count(Phase phase) {
        return requests.journals.keySet().stream()
                .filter(name -> expected(name).phase() == phase)
                .count();
    }

    void runSeconds(long seconds) {
        time.run(Duration.ofSeconds(seconds));
    }

    void runUntil(BooleanSupplier condition) {
        assertThat(time.runUntil(Duration.ofMinutes(30), condition))
                .as("the awaited condition")
                .isTrue();
    }

    void pause(boolean wanted) {
        paused = wanted;
        worker.pause(wanted);
        turn();
    }

    Health health() {
        return worker.health();
    }

    List<String> strays() {
        return worker.strays();
    }

    void mendAccount() {
        worker.reconnect(account, cloud);
        turn();
    }

    /** As after {@code kill -9}: the worker's memory is lost, and a call that it had begun may still reach the cloud. */
    void restart() {
        AtomicReference<AccountWorker> owner = new AtomicReference<>();
        BooleanSupplier alive = () -> owner.get().equals(worker);
        Surroundings surroundings = new Surroundings(
                time,
                () -> "token-" + ids++,
                call -> time.after(delay(), () -> {
                    if (alive.getAsBoolean() || random.nextBoolean()) {
                        call.run();
                    }
                }),
                result -> time.after(delay(), () -> {
                    if (alive.getAsBoolean()) {
                        result.run();
                        turn();
                    }
                }),
                VAULT::open,
                tokens -> tokens.stream()
                        .filter(provisioner.closed::containsKey)
                        .collect(Collectors.toMap(token -> token, provisioner.closed::get)));
        worker = new AccountWorker(surroundings, account, cloud);
        owner.set(worker);
        worker.pause(paused);
        if (!provisioner.closed.isEmpty()) {
            worker.sweepFor(INSTALLATION);
        }
        provisioner.journals.values().forEach(worker::update);
        turn();
    }

    /** No provisioner works until {@link #restart}. */
    void crash() {
        restart();
        worker.stop();
    }

    /** As after SIGTERM. */
    void drainAndRestart() {
        worker.stop();
        turn();
        runUntil(worker::isQuiet);
        restart();
    }

    private void provision(Journal journal) {
        worker.update(journal);
        turnAt(time.instant());
    }

    private void turn() {
        Instant next = worker.tick();
        List<Filing> filings = worker.filings();
        filings.forEach(
                filing -> filing.reports().forEach(report -> provisioner.write(filing.name(), filing.uid(), report)));
        worker.filed(filings.stream()
                .map(filing -> provisioner.journal(filing.name()))
                .toList());
        turnAt(Times.later(next, time.instant()));
    }

    private void turnAt(Instant at) {
        if (at.isBefore(nextTurn)) {
            nextTurn = at;
            time.after(Duration.between(time.instant(), at), () -> {
                if (at.equals(nextTurn)) {
                    nextTurn = Instant.MAX;
                    turn();
                }
            });
        }
    }

    private void classify(Journal journal) {
        journal.actionable()
                .ifPresent(machine -> policy.decide(machine, time.instant())
                        .forEach(decision ->
                                classifier.write(machine.name(), machine.order().uid(), decision)));
    }

    private Duration delay() {
        return Duration.ofMillis(1 + random.nextLong(longestDelay.toMillis()));
    }

    private Desk desk() {
        return new Desk(new Cause("test", null, null), INSTALLATION, () -> "uid-" + ids++, time.instant());
    }

    private final class Service {
        final Map<String, Journal> journals = new TreeMap<>();
        final Map<String, Optional<ClosedAttempt>> closed = new HashMap<>();

        private final Consumer<Journal> react;
        private final List<Event> outbox = new ArrayList<>();
        private int offset;

        Service(Consumer<Journal> react) {
            this.react = react;
        }

        Journal journal(String name) {
            return journals.getOrDefault(name, Journal.empty(name));
        }

        void write(String name, String uid, Fact fact) {
            save(journal(name).write(uid, fact, time.instant()));
        }

        void save(Journal written) {
            int known = journal(written.name()).unread().size();
            journals.put(written.name(), written);
            if (outbox.isEmpty()) {
                time.after(delay().plus(logDelay), this::publish);
            }
            written.unread().stream().skip(known).forEachOrdered(outbox::add);
        }

        private void publish() {
            log.addAll(outbox);
            outbox.clear();
            Stream.of(requests, classifier, provisioner).forEach(reader -> time.after(delay(), reader::read));
        }

        private void read() {
            Set<String> changed = new LinkedHashSet<>();
            for (; offset < log.size(); offset++) {
                Event event = log.get(offset);
                Journal before = journal(event.name());
                Journal after = before.read(event, offset);
                journals.put(event.name(), after);
                changed.add(event.name());
                if (after.version() == offset && event.fact() instanceof Report.AttemptStarted started) {
                    closed.put(started.token(), Optional.empty());
                } else if (after.version() == offset && event.fact() instanceof Report.AttemptClosed ended) {
                    closed.put(ended.token(), Optional.of(ClosedAttempt.of(before.machine())));
                }
            }
            changed.forEach(name -> react.accept(journal(name)));
        }
    }
}
