package io.muster.clouds.common;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.muster.clouds.common.accounts.AccountsFile;
import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Diagnosis;
import io.muster.core.diagnosis.Paste;
import io.muster.core.diagnosis.Rulebook;
import io.muster.core.event.DeleteReason;
import io.muster.core.event.Instance;
import io.muster.core.event.Launch;
import io.muster.core.files.Documents;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Stage;
import io.muster.core.lifecycle.Warrant;
import io.muster.core.spec.CloudKind;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Placement;
import io.muster.core.spec.RequestReader;
import io.muster.core.spec.Vault;
import io.muster.provisioning.cloud.BulkRemoval;
import io.muster.provisioning.cloud.Cloud;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.Permit;
import io.muster.provisioning.cloud.Sighting;
import io.muster.simulator.Simulator;
import io.muster.simulator.control.CloudControl;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** An adapter, connected through an accounts file to a simulator of its own. Both run on one clock that tests step. */
public abstract class SimulatedAccount {
    protected static final String INSTALLATION = "5b0c1f0e-3c1d-4c58-9d0e-6d1f4a7c2b90";

    protected static final Vault VAULT = new Vault("a key for tests, of more than thirty-two characters");

    protected final SteppedClock clock = new SteppedClock();

    @TempDir
    protected Path directory;

    protected Simulator simulator;
    protected Cloud cloud;
    protected volatile Permit permit = operation -> {};

    private final AtomicInteger attempts = new AtomicInteger();

    /** The cloud, whose account in the simulator's accounts file is {@code sim-} and its name. */
    protected abstract CloudKind kind();

    /** The fleet keys of a plain machine, other than name and account, as in a YAML flow mapping. */
    protected abstract String plainMachine();

    protected abstract CloudControl<?, ?> control();

    @BeforeEach
    void start() {
        simulator = Simulator.start(directory, clock);
        connect(Permit.CALL_TIMEOUT);
    }

    @AfterEach
    void stop() {
        cloud.close();
        simulator.close();
    }

    /** Reads the accounts file anew, and forgets all that the adapter knew, as a restart does. */
    protected final void connect(Duration callTimeout) {
        if (cloud != null) {
            cloud.close();
        }
        cloud = new AccountsFile(simulator.accountsFile(), Set.of(kind()), clock, callTimeout)
                .accounts()
                .get(account())
                .connector()
                .connect(operation -> permit.check(operation));
    }

    protected final Job job() {
        return job(plainMachine());
    }

    protected final MachineSpec spec(String keys) {
        String fleet = "machines: [{name: any, account: " + account() + ", " + keys + "}]";
        return new RequestReader(Map.of(account(), kind()), VAULT)
                .readFleets(Documents.parse(fleet.getBytes(UTF_8)))
                .machines()
                .get(0)
                .spec();
    }

    /** A new attempt at a machine with these fleet keys. */
    protected final Job job(String keys) {
        int number = attempts.incrementAndGet();
        String name = "web-" + number;
        MachineSpec spec = spec(keys);
        Placement placement = cloud.sizes()
                .filter(any -> spec.choices().hardware() != null)
                .map(sizes -> spec.choices().withSizes(sizes.choose(spec)))
                .orElse(spec.choices())
                .firstPlacement();
        Launch launch = cloud.namedNodes()
                .map(nodes -> nodes.reserve(name, spec, placement))
                .orElseGet(() -> cloud.resolve(spec, placement));
        String token = new UUID(0xabcdefL, number).toString();
        return new Job(
                INSTALLATION,
                token,
                name,
                spec,
                launch,
                null,
                secret -> VAULT.open(secret).orElseThrow());
    }

    /** Creates the instance, and gives the job as it is once the log names that. */
    protected Job created(Job job) {
        String id = cloud.create(job).id();
        return new Job(job.installation(), job.token(), job.name(), job.spec(), job.launch(), id, job.secrets());
    }

    protected final Job running(Job job) {
        Job created = created(job);
        letTimePass();
        return created;
    }

    protected final Instance finish(Job job) {
        return cloud.finish(job, cloud.find(job).orElseThrow()).orElseThrow();
    }

    /** One round of a destroy. */
    protected final boolean remove(Job job) {
        return cloud.remove(job, warrant(DeleteReason.DESTROY));
    }

    protected static List<BulkRemoval.Target> targets(List<Job> jobs) {
        return jobs.stream()
                .map(job -> new BulkRemoval.Target(job, warrant(DeleteReason.DESTROY)))
                .toList();
    }

    /** Finishes a shared round for each target, and gives the jobs of which something was still there. */
    protected static List<Job> leftBy(BulkRemoval.Remover remover, List<BulkRemoval.Target> targets) {
        return targets.stream()
                .filter(target -> remover.remove(target.job(), target.warrant()))
                .map(BulkRemoval.Target::job)
                .toList();
    }

    protected final void discard(Sighting sighting) {
        cloud.discard(sighting, warrant(DeleteReason.NEVER_PROVISIONED));
    }

    protected final void removeFully(Job job) {
        removeFully(job, DeleteReason.DESTROY);
    }

    /** Removes until the adapter says that nothing is left. */
    protected final void removeFully(Job job, DeleteReason reason) {
        for (int round = 0; cloud.remove(job, warrant(reason)); round++) {
            assertThat(round).as("rounds of removal").isLessThan(10);
            letTimePass();
        }
    }

    /** That of a made-up machine, with only what a warrant is read from. */
    protected static Warrant warrant(DeleteReason reason) {
        Attempt attempt = new Attempt(
                "",
                null,
                null,
                Stage.REBUILDING,
                null,
                null,
                null,
                true,
                null,
                null,
                null,
                null,
                reason,
                null,
                null,
                null,
                List.of(),
                false,
                null);
        return Warrant.forAttemptOf(new Machine(
                        "", null, null, null, null, 1, attempt, null, null, null, false, List.of(), null, List.of(),
                        List.of(), List.of()))
                .orElseThrow();
    }

    /** Long enough for any build or delete. */
    protected final void letTimePass() {
        clock.advance(Duration.ofSeconds(5));
    }

    /** The calls that the cloud received during the action, by operation. */
    protected final Map<String, Long> callsDuring(Runnable action) {
        Map<String, Long> before = Map.copyOf(control().calls());
        action.run();
        return callsSince(before);
    }

    protected final Map<String, Long> callsSince(Map<String, Long> before) {
        Map<String, Long> made = new TreeMap<>(control().calls());
        made.replaceAll((operation, count) -> count - before.getOrDefault(operation, 0L));
        made.values().removeIf(count -> count == 0);
        return made;
    }

    protected static CloudException failureOf(Runnable call) {
        CloudException failure = catchThrowableOfType(CloudException.class, call::run);
        assertThat(failure).as("the call's failure").isNotNull();
        CloudError error = failure.error();
        if (String.valueOf(error.code()).startsWith("Muster.")
                && !error.message().contains("The lease is over")) {
            Rulebook rules = new Rulebook();
            assertThat(rules.diagnose(null, Paste.read(error.message()).error()).category())
                    .as("what `explain` makes of: %s", error.message())
                    .isEqualTo(rules.diagnose(null, error).category());
        }
        return failure;
    }

    protected final Diagnosis diagnosis(CloudError error) {
        return new Rulebook().diagnose(kind(), error);
    }

    protected final Category categoryOf(CloudException failure) {
        return diagnosis(failure.error()).category();
    }

    protected final String account() {
        return "sim-" + kind().id();
    }
}
