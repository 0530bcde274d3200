package io.muster.provisioner.steps;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Activity;
import io.muster.core.event.Failure;
import io.muster.core.event.Instance;
import io.muster.core.event.Launch;
import io.muster.core.event.Outcome;
import io.muster.core.event.Report;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Phase;
import io.muster.core.lifecycle.Trouble;
import io.muster.core.lifecycle.Verdict;
import io.muster.core.spec.Build;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Placement;
import io.muster.provisioner.cloud.Cloud;
import io.muster.provisioner.cloud.CloudException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Opens an attempt in the best placement that no hold stops, and sends its create once the log has it. */
final class Starting {
    private static final Duration DEMANDS_KEPT = Duration.ofSeconds(30);

    private final Bench bench;
    private final Holds holds;
    private final Places places;
    /** What was lately resolved, so that the rest of a fleet can join a quota hold without queueing for a call each. */
    private final Map<Shape, Map<String, Long>> demands = new HashMap<>();

    private Instant demandsExpire = Instant.MIN;

    private record Shape(Build build, Placement placement) {}

    private record Stopped(Trouble example, Placement placement, Map<String, Long> demand) {}

    Starting(Bench bench, Holds holds, Places places) {
        this.places = places;
        this.bench = bench;
        this.holds = holds;
    }

    void open(Tracked machine) {
        if (demandsExpire.isBefore(bench.now())) {
            demands.clear();
            demandsExpire = bench.now().plus(DEMANDS_KEPT);
        }
        List<Placement> candidates = places.rank(machine.machine.order().spec(), machine.machine.candidates());
        Placement granted = machine.pass == null ? null : machine.pass.placement();
        if (granted != null && machine.machine.budget().tried().isEmpty() && candidates.remove(granted)) {
            candidates.add(0, granted);
        }
        tryFirstFree(machine, candidates);
    }

    private void tryFirstFree(Tracked machine, List<Placement> candidates) {
        Machine basis = machine.machine;
        Stopped stopped = null;
        for (int i = 0; i < candidates.size(); i++) {
            Placement placement = candidates.get(i);
            Map<String, Long> demand =
                    demands.getOrDefault(new Shape(basis.order().spec().build(), placement), Map.of());
            Optional<Trouble> example = holds.stopping(machine, placement, demand);
            if (example.isEmpty()) {
                resolve(machine, basis, candidates.subList(i, candidates.size()));
                return;
            }
            stopped = requireNonNullElse(stopped, new Stopped(example.get(), placement, demand));
        }
        join(machine, basis, requireNonNull(stopped));
    }

    private void resolve(Tracked machine, Machine basis, List<Placement> candidates) {
        Placement placement = candidates.get(0);
        boolean hasChoice = candidates.size() > 1 && !basis.urged();
        if ((hasChoice && !places.enter(machine, placement)) || !bench.openings.enter(machine)) {
            Pass pass = machine.pass;
            // It now waits for the queue, and its status must no longer blame the hold.
            if (pass != null && !pass.trial() && basis.phase() == Phase.SUSPENDED) {
                bench.report(machine, new Report.ProvisionResumed(basis.order().revision(), pass.placement()));
            }
            return;
        }
        if (!bench.creates.enter(machine)) {
            return;
        }
        MachineSpec spec = basis.order().spec();
        bench.call(
                machine,
                Operation.CREATE,
                cloud -> cloud.resolveFor(basis.name(), spec, placement),
                launch -> {
                    demands.put(new Shape(spec.build(), placement), launch.demand());
                    // If a hold stops it after all, it is looked at again with its demand known.
                    if (holds.stopping(machine, placement, launch.demand()).isEmpty()) {
                        start(machine, basis, launch);
                    }
                },
                failure -> failToPrepare(machine, basis, placement, failure.error()));
    }

    private void start(Tracked machine, Machine basis, Launch launch) {
        String token = bench.surroundings.tokens().get();
        machine.unsentToken = token;
        bench.report(
                machine,
                basis,
                new Report.AttemptStarted(
                        basis.order().revision(), token, launch, bench.account().patience()));
    }

    private void join(Tracked machine, Machine basis, Stopped stopped) {
        Verdict.Suspend suspend =
                (Verdict.Suspend) requireNonNull(stopped.example().verdict());
        Failure failure = new Failure(
                Activity.PREPARE,
                stopped.example().failure().error(),
                Outcome.NONE,
                stopped.placement(),
                stopped.demand());
        bench.report(
                machine,
                basis,
                new Report.ProvisionHeld(
                        basis.order().revision(),
                        failure,
                        suspend.diagnosis(),
                        suspend.hold(),
                        suspend.probeInterval()));
    }

    private void failToPrepare(Tracked machine, Machine basis, Placement placement, CloudError error) {
        bench.openings.leave(machine);
        Trouble standing = machine.machine.setback();
        // The same words about another place are news, or the machine would never get on to the place that it waits
        // for.
        if (standing != null
                && standing.failure().placement().equals(placement)
                && bench.isOldNews(machine, Activity.PREPARE, error)) {
            holds.refused(machine);
            return;
        }
        Failure failure = new Failure(Activity.PREPARE, error, Outcome.NONE, placement, Map.of());
        bench.report(machine, basis, new Report.ProvisionFailed(basis.order().revision(), null, failure));
    }

    void send(Tracked machine) {
        String token = machine.attempt().token();
        if (!token.equals(machine.unsentToken)) {
            CloudError interrupted = Finding.INTERRUPTED.error(
                    Operation.CREATE,
                    "The provisioner that opened this attempt stopped before it reported on the create.");
            bench.fail(machine, Activity.CREATE, interrupted, Outcome.UNKNOWN);
        } else if (isUnwanted(machine) || isHopeless(machine)) {
            withdraw(machine);
        } else if (bench.creates.enter(machine)) {
            machine.unsentToken = null;
            bench.callAbout(
                    machine,
                    Operation.CREATE,
                    Cloud::create,
                    instance -> created(machine, token, instance),
                    failure -> refused(machine, token, failure));
        }
    }

    /** An attempt can wait long for its turn, and what was asked for may have changed by then. */
    private boolean isUnwanted(Tracked machine) {
        return machine.machine.order().destroy()
                || machine.attempt().formerSpec() != null
                || machine.machine
                        .givesUpAt()
                        .filter(deadline -> !deadline.isAfter(bench.now()))
                        .isPresent();
    }

    /** Whether the cloud has refused another create since this attempt was opened, in a way that holds for this one too. */
    private boolean isHopeless(Tracked machine) {
        Launch launch = machine.attempt().launch();
        return bench.pace.isPaused(bench.now())
                || holds.stopping(machine, launch.placement(), launch.demand()).isPresent();
    }

    /** Closes an attempt that was never sent, which spares whoever comes next the wait for it to settle. */
    void withdraw(Tracked machine) {
        String token = machine.unsentToken;
        if (token != null) {
            machine.unsentToken = null;
            bench.openings.leave(machine);
            bench.report(machine, new Report.AttemptClosed(token, Report.Closure.NEVER_SENT));
        }
    }

    private void created(Tracked machine, String token, Instance instance) {
        bench.openings.leave(machine);
        bench.pace.createAccepted(bench.now());
        bench.report(machine, new Report.InstanceCreated(token, instance, false));
    }

    private void refused(Tracked machine, String token, CloudException failure) {
        bench.openings.leave(machine);
        bench.pace.createFailed();
        Report failed = bench.failure(machine, Activity.CREATE, failure.error(), failure.outcome());
        if (failure.outcome() == Outcome.NONE) {
            bench.report(machine, failed, new Report.AttemptClosed(token, Report.Closure.REFUSED));
        } else {
            bench.report(machine, failed);
        }
    }
}
