package io.muster.clouds.common;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.api.Plan;
import io.muster.core.api.Plan.Action;
import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Rulebook;
import io.muster.core.event.Cause;
import io.muster.core.event.Fact;
import io.muster.core.event.Instance;
import io.muster.core.event.Patience;
import io.muster.core.event.Report;
import io.muster.core.event.Warning;
import io.muster.core.event.Wish;
import io.muster.core.files.Documents;
import io.muster.core.json.Json;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Phase;
import io.muster.core.plan.Answer;
import io.muster.core.plan.Planner;
import io.muster.core.plan.Question;
import io.muster.core.spec.Request;
import io.muster.core.spec.RequestReader;
import io.muster.core.spec.Vault;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.Permit;
import io.muster.provisioning.plan.Surveyor;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Whole plans, from a fleet file through an adapter to the simulator. After each, the cloud must have seen only reads. */
public abstract class PlanContract extends SimulatedAccount {
    private static final Duration OBSERVE_INTERVAL = Duration.ofMinutes(1);
    private static final String READS =
            "\\w+\\.((list|show|Describe|Get)\\w+|versions|login|token|discover|whoami|queryEvents)";

    private final Map<String, Journal> journals = new HashMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    Surveyor surveyor = new Surveyor(threads, clock, Question.TIME_LIMIT);

    /** What the account's worker last met. */
    CloudError known;

    /** How many calls the last plan made. */
    public long calls;

    protected abstract void deleteImage(Job job);

    protected abstract void deleteInstance(Job job);

    /** Makes the cloud refuse the account's credentials, and any session got with them. */
    protected abstract void changePassword();

    @AfterEach
    protected void stopThreads() {
        threads.shutdown();
    }

    @Test
    void tenThousandMachinesCostNoMoreCallsThanOne() {
        plan(entry("web", 1));
        plan(entry("web", 1));
        long forOne = calls;

        Plan plan = plan(entry("web", 10_000));

        assertThat(calls).isEqualTo(forOne).isPositive();
        assertThat(plan.machines())
                .hasSize(10_000)
                .allMatch(machine -> machine.warnings().isEmpty());
        assertThat(plan.machines().get(0).action()).isEqualTo(Action.CREATE);
    }

    @Test
    void anImageThatWasThereAMomentAgoIsMissedAtOnce() {
        Job job = job();
        assertThat(only(plan(entry("web", 1))).action()).isEqualTo(Action.CREATE);
        deleteImage(job);

        Plan.Entry machine = only(plan(entry("web", 1)));

        assertThat(machine.action()).isEqualTo(Action.FAIL);
        assertThat(machine.error().category()).isEqualTo(Category.MISSING);
        assertThat(machine.error().message()).containsIgnoringCase("image");
    }

    @Test
    void aRunningMachineIsKeptEvenWhenItsImageIsGone() {
        Job job = provision();
        assertThat(only(plan(entry("web", 1))).warnings()).isEmpty();
        deleteImage(job);

        Plan.Entry machine = only(plan(entry("web", 1)));

        assertThat(machine.action()).isEqualTo(Action.KEEP);
        assertThat(machine.instanceId()).isEqualTo(job.instanceId());
        assertThat(machine.warnings()).extracting(Warning::kind).containsExactly(Warning.IMAGE_GONE);
    }

    @Test
    void anInstanceThatHasVanishedIsNoticedBeforeTheLogKnows() {
        deleteInstance(provision());
        letTimePass();

        Plan.Entry machine = only(plan(entry("web", 1)));

        assertThat(machine.phase()).isEqualTo(Phase.PROVISIONED);
        assertThat(machine.action()).isEqualTo(Action.FAIL);
        assertThat(machine.error().advice()).contains("--replace");
    }

    @Test
    void aRefusedLoginIsNotTriedAgain() {
        changePassword();
        connect(Permit.CALL_TIMEOUT);
        Plan.Entry first = only(plan(entry("web", 1)));
        assertThat(calls).isPositive();
        assertThat(first.action()).isEqualTo(Action.WAIT);
        assertThat(first.error().category()).isEqualTo(Category.CREDENTIALS);

        // Longer than an adapter remembers a refusal.
        clock.advance(OBSERVE_INTERVAL.minusSeconds(1));
        assertThat(only(plan(entry("web", 1)))).isEqualTo(first);
        assertThat(calls).isZero();

        known = failureOf(() -> cloud.list(INSTALLATION, Set.of(cloud.identity())))
                .error();
        clock.advance(Duration.ofHours(1));
        assertThat(only(plan(entry("web", 1))).action()).isEqualTo(Action.WAIT);
        assertThat(calls).isZero();
    }

    @Test
    void aCloudThatIsDownIsOnlyAWarning() {
        provision();
        control().inject(Fault.always("*", new Effect.HtmlPage()));

        Plan plan = plan(entry("web", 2));

        assertThat(plan.machines()).extracting(Plan.Entry::action).containsExactly(Action.KEEP, Action.CREATE);
        assertThat(plan.machines())
                .allSatisfy(machine ->
                        assertThat(machine.warnings()).extracting(Warning::kind).containsExactly(Plan.UNCHECKED));
    }

    protected String entry(String name, int count) {
        return entry(name, "count: " + count);
    }

    /** The keys go over those of a plain machine. */
    protected String entry(String name, String keys) {
        return "{<<: {" + plainMachine() + "}, name: " + name + ", account: " + account() + ", " + keys + "}";
    }

    protected Plan plan(String... entries) {
        return replacing(Set.of(), entries);
    }

    protected Plan replacing(Set<String> names, String... entries) {
        Object ledger = control().ledger();
        Map<String, Long> before = control().calls();
        String account = account();
        byte[] file = ("machines: [" + String.join(", ", entries) + "]").getBytes(UTF_8);
        Request.Apply request = new Request.Apply(
                new RequestReader(Map.of(account, kind()), VAULT)
                        .readFleets(Documents.parse(file))
                        .machines(),
                new TreeSet<>(names));
        Planner planner = new Planner(
                request, new Planner.Situation(journals, Set.of(), Set.of()), new Rulebook(), clock.instant());
        Question question = overTheWire(planner.questions(() -> "question").get(0), Question.class);
        Answer answer = surveyor.answer(
                        question,
                        new Surveyor.Connection(
                                cloud,
                                known,
                                OBSERVE_INTERVAL,
                                tokens -> Map.of(),
                                new Vault("a key that is long enough for the vault")),
                        () -> question.running().stream()
                                .map(name -> journals.get(name).machine())
                                .toList())
                .join();

        Map<String, Long> made = callsSince(before);
        calls = made.values().stream().mapToLong(count -> count).sum();
        assertThat(made.keySet()).allMatch(call -> call.matches(READS));
        assertThat(control().ledger()).isEqualTo(ledger);
        return planner.plan(Map.of(account, overTheWire(answer, Answer.class)));
    }

    protected void limitTimeTo(Duration limit) {
        surveyor = new Surveyor(threads, clock, limit);
    }

    /** Builds {@code web-1} in the cloud, and writes its story. */
    protected Job provision() {
        return provision(job());
    }

    protected Job provision(Job opened) {
        Job job = created(opened);
        Optional<Instance> finished = Optional.empty();
        for (int round = 0; round < 5 && finished.isEmpty(); round++) {
            letTimePass();
            finished = cloud.finish(job, cloud.find(job).orElseThrow());
        }
        Journal journal = Journal.empty(job.name());
        for (Fact fact : List.of(
                new Wish.ProvisionRequested(1, new Cause("test", null, null), INSTALLATION, "default", job.spec()),
                new Report.AttemptStarted(
                        1,
                        job.token(),
                        job.launch(),
                        new Patience(OBSERVE_INTERVAL, OBSERVE_INTERVAL, OBSERVE_INTERVAL)),
                new Report.InstanceCreated(job.token(), Instance.of(job.instanceId()), false),
                new Report.ProvisionSucceeded(job.token(), finished.orElseThrow()))) {
            journal = journal.write("uid", fact, clock.instant()).expected();
        }
        journals.put(job.name(), journal);
        return job;
    }

    protected static Plan.Entry only(Plan plan) {
        assertThat(plan.machines()).hasSize(1);
        return plan.machines().get(0);
    }

    /** Requires that the machine would fail for want of what has this name. */
    protected void assertMissing(String keys, String name) {
        Plan.Entry machine = only(plan(entry("web", keys)));
        assertThat(machine.action()).isEqualTo(Action.FAIL);
        assertThat(machine.error().message()).contains(name);
    }

    /** Requires that one plan names every one of these mistakes, and nothing else. */
    protected void assertAllMissing(String keys, String... names) {
        Plan.Entry machine = only(plan(entry("web", keys)));
        assertThat(machine.action()).isEqualTo(Action.FAIL);
        List<String> said = Stream.concat(
                        Stream.of(machine.error().message()),
                        machine.warnings().stream().map(Warning::message))
                .toList();
        assertThat(said).hasSameSizeAs(names);
        assertThat(names).allSatisfy(name -> assertThat(said).anyMatch(message -> message.contains(name)));
    }

    protected void assertFine(String keys) {
        assertThat(only(plan(entry("web", keys))))
                .returns(Action.CREATE, Plan.Entry::action)
                .returns(List.of(), Plan.Entry::warnings);
    }

    private static <T extends Record> T overTheWire(T value, Class<T> type) {
        return Json.readWhole(Json.write(value).getBytes(UTF_8), type).orElseThrow();
    }
}
