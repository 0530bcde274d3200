package io.muster.provisioning.attempts;

import io.muster.core.diagnosis.Operation;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Trouble;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Placement;
import io.muster.provisioning.calls.CloudCalls;
import io.muster.provisioning.cloud.Cloud;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.machines.KnownEvidence;
import io.muster.provisioning.machines.Machines;
import io.muster.provisioning.machines.Shape;
import io.muster.provisioning.machines.TrackedMachine;
import io.muster.provisioning.pacing.Pace;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Before a try that follows a doubtful error, looks up the spec's names afresh and reads the usage figures. It only reads. */
public final class CheckStep {
    /** A whole fleet tends to meet the same error at once, and one look serves all of it. */
    private static final Duration SHARED_FOR = Duration.ofSeconds(5);

    private static final Duration WAIT_FOR_ANOTHERS = Duration.ofMillis(250);

    private final InstantSource clock;
    private final Machines machines;
    private final Pace pace;
    private final CloudCalls calls;
    private final KnownEvidence evidence;
    private final Set<Question> underWay = new HashSet<>();
    private final Map<Question, Answer> answers = new HashMap<>();

    /** A machine with an open attempt would count against its own quota, so it is not measured. */
    private record Question(Shape shape, boolean measures) {}

    private record Answer(KnownEvidence.Checks checks, Instant at) {}

    public CheckStep(InstantSource clock, Machines machines, Pace pace, CloudCalls calls, KnownEvidence evidence) {
        this.clock = clock;
        this.machines = machines;
        this.pace = pace;
        this.calls = calls;
        this.evidence = evidence;
    }

    /** Whether the machine may go on with its try. If not, it is looked at again once it may. */
    public boolean isDone(TrackedMachine machine) {
        Trouble setback = machine.state().setback();
        if (setback == null
                || machine.state().order().spec().adopt() != null
                || setback.verdict() == null
                || !setback.verdict().diagnosis().wantsChecks()
                || evidence.hasChecksFor(machine)) {
            return true;
        }
        MachineSpec spec = machine.state().activeSpec();
        Attempt attempt = machine.state().attempt();
        Placement placement = attempt == null
                ? machine.state().candidates().get(0)
                : attempt.launch().placement();
        if (spec.choices().hardware() != null
                && placement.size() == null
                && machine.state().sizes().isEmpty()) {
            // There is no size to look up yet.
            return true;
        }
        Question question = new Question(new Shape(spec.build(), placement), attempt == null);
        answers.values().removeIf(answer -> answer.at().plus(SHARED_FOR).isBefore(clock.instant()));
        Answer known = answers.get(question);
        if (known != null) {
            evidence.add(machine, placement, known.checks());
            return true;
        }
        if (underWay.contains(question)) {
            machines.wakeAt(machine, clock.instant().plus(WAIT_FOR_ANOTHERS));
        } else if (pace.upkeep().enter(machine)) {
            underWay.add(question);
            calls.call(
                    machine,
                    Operation.OBSERVE,
                    cloud -> check(cloud, spec, question),
                    checks -> answered(question, checks),
                    unanswered -> answered(question, KnownEvidence.Checks.NONE));
        }
        return false;
    }

    private void answered(Question question, KnownEvidence.Checks checks) {
        underWay.remove(question);
        answers.put(question, new Answer(checks, clock.instant()));
    }

    private static KnownEvidence.Checks check(Cloud cloud, MachineSpec spec, Question question) {
        Placement placement = question.shape().placement();
        cloud.forgetLookups();
        Map<String, Long> demand;
        try {
            demand = cloud.resolve(spec, placement).demand();
        } catch (CloudException e) {
            return new KnownEvidence.Checks(e.error().isFailedLookup() ? false : null, null);
        }
        return new KnownEvidence.Checks(
                namesExist(cloud.nameChecks(spec, placement)), question.measures() ? fullQuota(cloud, demand) : null);
    }

    /** Null if none is missing, and one could not be looked up. */
    private static @Nullable Boolean namesExist(List<Runnable> lookups) {
        Boolean all = true;
        for (Runnable lookup : lookups) {
            try {
                lookup.run();
            } catch (CloudException e) {
                if (e.error().isFailedLookup()) {
                    return false;
                }
                all = null;
            }
        }
        return all;
    }

    private static @Nullable String fullQuota(Cloud cloud, Map<String, Long> demand) {
        try {
            Map<String, Long> headroom = demand.isEmpty() ? Map.of() : cloud.headroom(demand.keySet());
            return demand.entrySet().stream()
                    .filter(needed -> needed.getValue() > headroom.getOrDefault(needed.getKey(), Long.MAX_VALUE))
                    .map(Map.Entry::getKey)
                    .min(Comparator.naturalOrder())
                    .orElse(null);
        } catch (CloudException noFigures) {
            return null;
        }
    }
}
