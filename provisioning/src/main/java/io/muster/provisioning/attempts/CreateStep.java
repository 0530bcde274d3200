package io.muster.provisioning.attempts;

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
import io.muster.core.lifecycle.Verdict;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Placement;
import io.muster.provisioning.calls.CloudCalls;
import io.muster.provisioning.calls.Connection;
import io.muster.provisioning.cloud.Cloud;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.holds.Exemption;
import io.muster.provisioning.holds.Holds;
import io.muster.provisioning.holds.Precedent;
import io.muster.provisioning.machines.Reports;
import io.muster.provisioning.machines.Shape;
import io.muster.provisioning.machines.TrackedMachine;
import io.muster.provisioning.observing.Strays;
import io.muster.provisioning.pacing.Pace;
import io.muster.provisioning.pacing.PlacementWindows;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Opens an attempt in the best placement that no hold stops, and sends its create once the log has it. */
public final class CreateStep {
    private static final Duration DEMANDS_KEPT = Duration.ofSeconds(30);

    private final InstantSource clock;
    private final Connection connection;
    private final Pace pace;
    private final CloudCalls calls;
    private final Reports reports;
    private final Supplier<String> tokens;
    private final Holds holds;
    private final PlacementWindows places;
    private final Strays strays;
    /** What was lately resolved, so that the rest of a fleet can join a quota hold without queueing for a call each. */
    private final Map<Shape, Map<String, Long>> demands = new HashMap<>();

    /** The attempts that this worker opened and has not sent. For any other open attempt the create may have gone out. */
    private final Map<TrackedMachine, String> unsent = new HashMap<>();

    private Instant demandsExpire = Instant.MIN;

    private record Stopped(Precedent precedent, Placement placement, Map<String, Long> demand) {}

    public CreateStep(
            InstantSource clock,
            Connection connection,
            Pace pace,
            CloudCalls calls,
            Reports reports,
            Supplier<String> tokens,
            Holds holds,
            PlacementWindows places,
            Strays strays) {
        this.clock = clock;
        this.connection = connection;
        this.pace = pace;
        this.calls = calls;
        this.reports = reports;
        this.tokens = tokens;
        this.holds = holds;
        this.places = places;
        this.strays = strays;
    }

    public void open(TrackedMachine machine) {
        if (demandsExpire.isBefore(clock.instant())) {
            demands.clear();
            demandsExpire = clock.instant().plus(DEMANDS_KEPT);
        }
        List<Placement> candidates =
                places.rank(machine.state().order().spec(), machine.state().candidates());
        Exemption exemption = holds.exemptionOf(machine);
        Placement granted = exemption == null ? null : exemption.placement();
        if (granted != null && machine.state().budget().tried().isEmpty() && candidates.remove(granted)) {
            candidates.add(0, granted);
        }
        tryFirstFree(machine, candidates);
    }

    private void tryFirstFree(TrackedMachine machine, List<Placement> candidates) {
        Machine basis = machine.state();
        Stopped stopped = null;
        for (int i = 0; i < candidates.size(); i++) {
            Placement placement = candidates.get(i);
            Map<String, Long> demand =
                    demands.getOrDefault(new Shape(basis.order().spec().build(), placement), Map.of());
            Optional<Precedent> precedent = holds.stopping(machine, placement, demand);
            if (precedent.isEmpty()) {
                resolve(machine, basis, candidates.subList(i, candidates.size()));
                return;
            }
            stopped = requireNonNullElse(stopped, new Stopped(precedent.get(), placement, demand));
        }
        join(machine, basis, requireNonNull(stopped));
    }

    private void resolve(TrackedMachine machine, Machine basis, List<Placement> candidates) {
        Placement placement = candidates.get(0);
        boolean hasChoice = candidates.size() > 1 && !basis.urged();
        if ((hasChoice && !places.enter(machine, placement)) || !pace.openings().enter(machine)) {
            Exemption exemption = holds.exemptionOf(machine);
            // It now waits for the queue, and its status must no longer blame the hold.
            if (exemption != null && !exemption.trial() && basis.phase() == Phase.SUSPENDED) {
                reports.report(
                        machine, new Report.ProvisionResumed(basis.order().revision(), exemption.placement()));
            }
            return;
        }
        if (!pace.creates().enter(machine)) {
            return;
        }
        MachineSpec spec = basis.order().spec();
        if (spec.choices().hardware() != null
                && basis.sizes().isEmpty()
                && connection.cloud().sizes().isPresent()) {
            chooseSizes(machine, basis, placement);
            return;
        }
        calls.call(
                machine,
                Operation.CREATE,
                cloud -> {
                    strays.requireNone(cloud, basis);
                    return cloud.namedNodes()
                            .map(nodes -> nodes.reserve(basis.name(), spec, placement))
                            .orElseGet(() -> cloud.resolve(spec, placement));
                },
                launch -> {
                    demands.put(new Shape(spec.build(), placement), launch.demand());
                    // If a hold stops it after all, it is looked at again with its demand known.
                    if (holds.stopping(machine, placement, launch.demand()).isEmpty()) {
                        start(machine, basis, launch);
                    }
                },
                failure -> failToPrepare(machine, basis, placement, failure.error()));
    }

    private void chooseSizes(TrackedMachine machine, Machine basis, Placement placement) {
        calls.call(
                machine,
                Operation.CREATE,
                cloud -> cloud.sizes().orElseThrow().choose(basis.order().spec().with(basis.choices())),
                sizes -> {
                    pace.openings().leave(machine);
                    reports.report(
                            machine, basis, new Report.SizesChosen(basis.order().revision(), sizes));
                },
                failure -> failToPrepare(machine, basis, placement, failure.error()));
    }

    private void start(TrackedMachine machine, Machine basis, Launch launch) {
        String token = tokens.get();
        unsent.put(machine, token);
        reports.report(
                machine,
                basis,
                new Report.AttemptStarted(
                        basis.order().revision(),
                        token,
                        launch,
                        connection.account().patience()));
    }

    private void join(TrackedMachine machine, Machine basis, Stopped stopped) {
        Verdict.Suspend suspend = stopped.precedent().verdict();
        Failure failure = new Failure(
                Activity.PREPARE, stopped.precedent().error(), Outcome.NONE, stopped.placement(), stopped.demand());
        reports.report(
                machine,
                basis,
                new Report.ProvisionHeld(
                        basis.order().revision(),
                        failure,
                        suspend.diagnosis(),
                        suspend.hold(),
                        suspend.probeInterval()));
    }

    private void failToPrepare(TrackedMachine machine, Machine basis, Placement placement, CloudError error) {
        pace.openings().leave(machine);
        if (!new Preparation(reports, holds).fail(machine, basis, placement, error)) {
            // No verdict will come to free its slot, and others would wait behind it for as long as it is suspended.
            places.forget(machine);
        }
    }

    public void send(TrackedMachine machine) {
        String token = machine.attempt().token();
        if (!token.equals(unsent.get(machine))) {
            CloudError interrupted = Finding.INTERRUPTED.error(
                    Operation.CREATE,
                    "The provisioner that opened this attempt stopped before it reported on the create.");
            reports.fail(machine, Activity.CREATE, interrupted, Outcome.UNKNOWN);
        } else if (isUnwanted(machine) || isHopeless(machine)) {
            withdraw(machine);
        } else if (pace.creates().enter(machine)) {
            unsent.remove(machine);
            calls.callAbout(
                    machine,
                    Operation.CREATE,
                    Cloud::create,
                    instance -> created(machine, token, instance),
                    failure -> refused(machine, token, failure));
        }
    }

    /** An attempt can wait long for its turn, and what was asked for may have changed by then. */
    private boolean isUnwanted(TrackedMachine machine) {
        return machine.state().order().ends()
                || machine.attempt().formerSpec() != null
                || machine.state()
                        .givesUpAt()
                        .filter(deadline -> !deadline.isAfter(clock.instant()))
                        .isPresent();
    }

    /** Whether the cloud has refused another create since this attempt was opened, in a way that holds for this one too. */
    private boolean isHopeless(TrackedMachine machine) {
        Launch launch = machine.attempt().launch();
        return pace.isPaused(clock.instant())
                || holds.stopping(machine, launch.placement(), launch.demand()).isPresent();
    }

    /** Closes an attempt that was never sent, which spares whoever comes next the wait for it to settle. */
    public void withdraw(TrackedMachine machine) {
        String token = unsent.remove(machine);
        if (token != null) {
            pace.openings().leave(machine);
            reports.report(machine, new Report.AttemptClosed(token, Report.Closure.NEVER_SENT));
        }
    }

    /** Its unsent attempt, if any, is no longer this step's concern. */
    public void forget(TrackedMachine machine) {
        unsent.remove(machine);
    }

    private void created(TrackedMachine machine, String token, Instance instance) {
        pace.openings().leave(machine);
        pace.createAccepted(clock.instant());
        reports.report(machine, new Report.InstanceCreated(token, instance, false));
    }

    private void refused(TrackedMachine machine, String token, CloudException failure) {
        pace.openings().leave(machine);
        pace.createFailed();
        Report failed = reports.failure(machine, Activity.CREATE, failure.error(), failure.outcome());
        if (failure.outcome() == Outcome.NONE) {
            reports.report(machine, failed, new Report.AttemptClosed(token, Report.Closure.REFUSED));
        } else {
            reports.report(machine, failed);
        }
    }
}
