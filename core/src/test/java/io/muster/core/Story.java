package io.muster.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.api.MachineStatus;
import io.muster.core.api.Statuses;
import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Activity;
import io.muster.core.event.Decision;
import io.muster.core.event.DeleteReason;
import io.muster.core.event.Event;
import io.muster.core.event.EventCodec;
import io.muster.core.event.Evidence;
import io.muster.core.event.Fact;
import io.muster.core.event.Failure;
import io.muster.core.event.Hold;
import io.muster.core.event.Instance;
import io.muster.core.event.Launch;
import io.muster.core.event.Outcome;
import io.muster.core.event.Report;
import io.muster.core.event.Wish;
import io.muster.core.json.Json;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Step;
import io.muster.core.lifecycle.Warrant;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Placement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Writes one machine's events, one after the other, through the codec and into a journal. */
public final class Story {
    public final List<Event> events = new ArrayList<>();
    public Journal journal = Journal.empty("web");
    public Instant now = Samples.START;
    public String uid = "uid-1";

    /** What goes with each failure from now on. */
    public Evidence evidence = Evidence.NONE;

    private int tokens;

    public Story(String keys) {
        this(Samples.spec(keys));
    }

    public Story(MachineSpec spec) {
        add(new Wish.ProvisionRequested(1, Samples.CAUSE, "installation", "shop", spec));
    }

    public Machine machine() {
        return journal.machine();
    }

    public MachineStatus status() {
        return Statuses.of(journal, now).orElseThrow();
    }

    public Step.Action step() {
        return Step.of(machine()).action();
    }

    public String token() {
        return "token-" + tokens;
    }

    /** Whether the event counted. */
    public boolean counts(Fact fact) {
        Event event = journal.write(uid, fact, now).unread().get(0);
        var decoded = (EventCodec.Understood)
                EventCodec.decode(journal.name(), Json.write(event).getBytes(UTF_8));
        assertThat(decoded.event()).isEqualTo(event);
        long offset = events.size();
        events.add(event);
        Journal after = journal.read(decoded.event(), offset);
        journal = Json.read(Json.write(after), Journal.class);
        assertThat(journal).isEqualTo(after);
        return journal.version() == offset;
    }

    public Story add(Fact fact) {
        assertThat(counts(fact)).as("%s counts", fact).isTrue();
        return this;
    }

    public Story apply(String keys) {
        return apply(Samples.spec(keys));
    }

    public Story apply(MachineSpec spec) {
        return add(new Wish.ProvisionRequested(revision() + 1, Samples.CAUSE, "installation", "shop", spec));
    }

    /** Why the open attempt may be deleted, or null. */
    public DeleteReason warrant() {
        return Warrant.forAttemptOf(machine()).map(Warrant::reason).orElse(null);
    }

    public Story retry() {
        return add(new Wish.RetryRequested(revision() + 1, Samples.CAUSE));
    }

    public Story destroy() {
        return add(new Wish.DestroyRequested(revision() + 1, Samples.CAUSE));
    }

    public Report.AttemptStarted opening() {
        Launch launch = new Launch("project", machine().candidates().get(0), "image-id", Map.of(), Map.of("cores", 1L));
        return new Report.AttemptStarted(revision(), "token-" + (tokens + 1), launch, Samples.PATIENCE);
    }

    public Story start() {
        add(opening());
        tokens++;
        return this;
    }

    public Story created() {
        return add(new Report.InstanceCreated(token(), Instance.of("i-1"), false));
    }

    public Story succeed() {
        return add(new Report.ProvisionSucceeded(token(), new Instance("i-1", "ACTIVE", "az1", "10.0.0.5", null)));
    }

    public Story fail(Activity during, Outcome outcome, CloudError error) {
        Attempt attempt = machine().attempt();
        Placement placement = attempt == null
                ? machine().candidates().get(0)
                : attempt.launch().placement();
        return add(new Report.ProvisionFailed(
                revision(),
                attempt == null ? null : token(),
                new Failure(during, error, outcome, placement, Map.of(), evidence)));
    }

    public Story fail(Activity during, Outcome outcome) {
        return fail(during, outcome, CloudError.of(Operation.CREATE, 500, "computeFault", "It broke"));
    }

    public Story close(Report.Closure reason) {
        return add(new Report.AttemptClosed(token(), reason));
    }

    /** An attempt whose create the cloud refuses. */
    public Story refused(CloudError error) {
        return start().fail(Activity.CREATE, Outcome.NONE, error).close(Report.Closure.REFUSED);
    }

    public Decision abandonment() {
        return new Decision.ProvisionAbandoned(machine().trouble().id(), Samples.diagnosis(Category.INVALID));
    }

    public Decision suspension() {
        return new Decision.ProvisionSuspended(
                machine().trouble().id(),
                Samples.diagnosis(Category.QUOTA),
                Hold.quota("lab", "cores"),
                Duration.ofSeconds(10));
    }

    private int revision() {
        return machine().order().revision();
    }
}
