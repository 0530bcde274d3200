package io.muster.provisioning.volumes;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Activity;
import io.muster.core.event.DeleteReason;
import io.muster.core.event.Failure;
import io.muster.core.event.Outcome;
import io.muster.core.event.Report;
import io.muster.core.lifecycle.KeptVolume;
import io.muster.core.lifecycle.Stage;
import io.muster.core.lifecycle.Step;
import io.muster.core.lifecycle.Trouble;
import io.muster.core.lifecycle.Verdict;
import io.muster.core.lifecycle.Warrant;
import io.muster.core.spec.Placement;
import io.muster.core.spec.Volume;
import io.muster.core.text.Durations;
import io.muster.provisioning.calls.CloudCalls;
import io.muster.provisioning.calls.Connection;
import io.muster.provisioning.cloud.Cloud;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.KeptVolumes;
import io.muster.provisioning.cloud.VolumeJob;
import io.muster.provisioning.machines.Machines;
import io.muster.provisioning.machines.Reports;
import io.muster.provisioning.machines.TrackedMachine;
import io.muster.provisioning.pacing.Pace;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes and deletes kept volumes, beside whatever else their machine is doing. As with an instance, a create is sent once, and only
 * by the worker that wrote its token to the log. One that got no answer is looked for until the settle time has passed.
 */
public final class VolumeStep {

    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(2);

    private final InstantSource clock;
    private final Machines machines;
    private final Connection connection;
    private final Pace pace;
    private final CloudCalls calls;
    private final Reports reports;
    private final Supplier<String> tokens;

    /** For each machine, by the volume's token. */
    private final Map<TrackedMachine, Map<String, Notes>> notes = new HashMap<>();

    private static final class Notes {
        /** Whether this worker has opened it, and has not sent its create. */
        boolean unsent;

        boolean deleteIsLogged;

        /** Whether a read has shown it, after which "not found" means gone. */
        boolean seen;

        /** When this worker first had reason to think that a create may be on its way, or began to delete. */
        @Nullable
        Instant since;

        Instant notBefore = Instant.EPOCH;
    }

    public VolumeStep(
            InstantSource clock,
            Machines machines,
            Connection connection,
            Pace pace,
            CloudCalls calls,
            Reports reports,
            Supplier<String> tokens) {
        this.clock = clock;
        this.machines = machines;
        this.connection = connection;
        this.pace = pace;
        this.calls = calls;
        this.reports = reports;
        this.tokens = tokens;
    }

    static KeptVolumes of(Cloud cloud) {
        return cloud.keptVolumes().orElseThrow(CloudException.cannot("keep a volume"));
    }

    void open(TrackedMachine machine, Volume wanted, @Nullable String zone) {
        if (connection.isPaused()) {
            reports.fail(
                    machine,
                    Activity.FINISH,
                    CloudException.paused(connection.account().name(), Operation.CREATE)
                            .error(),
                    Outcome.EXISTS);
            return;
        }
        String token = tokens.get();
        notes(machine, token).unsent = true;
        reports.report(machine, new Report.VolumeStarted(machine.attempt().token(), token, wanted, zone));
    }

    /** Does the next thing that is due for one of the machine's volumes, and says whether the machine must wait for that. */
    public boolean advance(TrackedMachine machine) {
        List<KeptVolume> open = machine.state().volumes().stream()
                .filter(KeptVolume::needsUpkeep)
                .toList();
        notes.computeIfPresent(machine, (any, byToken) -> {
            byToken.keySet().retainAll(open.stream().map(KeptVolume::token).toList());
            return byToken.isEmpty() ? null : byToken;
        });
        for (KeptVolume volume : open) {
            if (isDue(machine, volume)) {
                if (pace.upkeep().enter(machine)) {
                    take(machine, volume);
                }
                return true;
            }
        }
        return false;
    }

    /** Gives all that waits a new chance. */
    public void tryAllAgain() {
        notes.values().forEach(byToken -> byToken.values().forEach(each -> each.notBefore = clock.instant()));
    }

    public void forget(TrackedMachine machine) {
        notes.remove(machine);
    }

    private boolean isDue(TrackedMachine machine, KeptVolume volume) {
        Step step = Step.of(volume).orElseThrow();
        if (step.action() == Step.Action.CLASSIFY) {
            return false;
        }
        Instant notBefore = notes(machine, volume.token()).notBefore;
        Trouble trouble = volume.trouble();
        // A time that was noted after the failure is that of a later look, or of a mended account.
        Instant at = trouble == null || notBefore.isAfter(trouble.at().plus(BETWEEN_LOOKS)) ? notBefore : step.at();
        if (at.isAfter(clock.instant())) {
            machines.wakeAt(machine, at);
        }
        return !at.isAfter(clock.instant());
    }

    private void take(TrackedMachine machine, KeptVolume volume) {
        Notes noted = notes(machine, volume.token());
        VolumeJob job = VolumeJob.of(machine.state(), volume);
        if (noted.unsent) {
            noted.unsent = false;
            if (volume.condemned()
                    || !machine.state().isIn(stage -> stage == Stage.BUILDING || stage == Stage.ADJUSTING)) {
                reports.report(machine, new Report.VolumeGone(volume.token(), Report.Closure.NEVER_SENT));
            } else {
                create(machine, volume, job);
            }
        } else if (volume.id() == null) {
            settle(machine, volume, job, noted);
        } else if (noted.deleteIsLogged || connection.isPaused()) {
            delete(machine, volume, job, noted);
        } else {
            noted.deleteIsLogged = true;
            reports.report(
                    machine, new Report.DeleteStarted(volume.token(), volume.id(), DeleteReason.DESTROY_VOLUME, false));
        }
    }

    private void create(TrackedMachine machine, KeptVolume volume, VolumeJob job) {
        call(
                machine,
                volume,
                Operation.CREATE,
                cloud -> cloud.create(job),
                id -> reports.report(machine, new Report.VolumeObserved(volume.token(), id, volume.sizeGb(), null)),
                failure -> {
                    List<Report> news = new ArrayList<>();
                    if (failure.outcome() == Outcome.NONE) {
                        news.add(new Report.VolumeGone(volume.token(), Report.Closure.REFUSED));
                    }
                    // It is reported even if it is no news, since only a new verdict has the machine wait longer.
                    news.add(reports.failure(machine, Activity.FINISH, failure.error(), Outcome.EXISTS));
                    reports.report(machine, news.toArray(Report[]::new));
                });
    }

    private void settle(TrackedMachine machine, KeptVolume volume, VolumeJob job, Notes noted) {
        boolean isLastLook = hasLasted(noted, volume.patience().settleTime());
        call(
                machine,
                volume,
                Operation.OBSERVE,
                cloud -> cloud.find(job),
                found -> {
                    if (found.isPresent()) {
                        noted.since = null;
                        reports.report(
                                machine,
                                new Report.VolumeObserved(
                                        volume.token(),
                                        found.get().id(),
                                        found.get().sizeGb(),
                                        null));
                    } else if (isLastLook) {
                        reports.report(machine, new Report.VolumeGone(volume.token(), Report.Closure.NO_TRACE));
                    } else {
                        noted.notBefore = clock.instant().plus(BETWEEN_LOOKS);
                    }
                },
                failure -> fail(machine, volume, Activity.OBSERVE, failure.error()));
    }

    private void delete(TrackedMachine machine, KeptVolume volume, VolumeJob job, Notes noted) {
        Warrant warrant = Warrant.forVolume(volume).orElseThrow();
        boolean isOverdue = hasLasted(noted, volume.patience().deleteTimeout());
        boolean isSettled =
                !clock.instant().isBefore(volume.since().plus(volume.patience().settleTime()));
        call(
                machine,
                volume,
                Operation.DESTROY,
                cloud -> {
                    // One read can be wrong, and a create that was sent twice on its way has made two.
                    Optional<KeptVolumes.Disk> found = cloud.find(job).or(() -> cloud.find(job.withId(null)));
                    found.filter(disk -> disk.holders().isEmpty() && disk.condition() != KeptVolumes.Condition.BUSY)
                            .ifPresent(disk -> cloud.delete(job.withId(disk.id()), warrant));
                    return found;
                },
                found -> {
                    noted.seen |= found.isPresent();
                    // One that was made just before its destroy may not show yet.
                    if (found.isEmpty() && (noted.seen || isSettled)) {
                        reports.report(machine, new Report.VolumeGone(volume.token(), Report.Closure.DELETED));
                    } else if (found.isPresent() && isOverdue) {
                        fail(machine, volume, Activity.DELETE, stillThere(found.get(), volume));
                    } else {
                        noted.notBefore = clock.instant().plus(BETWEEN_LOOKS);
                    }
                },
                failure -> fail(machine, volume, Activity.DELETE, failure.error()));
    }

    private void fail(TrackedMachine machine, KeptVolume volume, Activity during, CloudError error) {
        Trouble standing = volume.trouble();
        if (standing != null
                && standing.verdict() instanceof Verdict.Suspend suspend
                && error.repeats(standing.failure().error())) {
            notes(machine, volume.token()).notBefore = suspend.probeAfter(clock.instant());
        } else {
            notes(machine, volume.token()).notBefore = Instant.EPOCH;
            reports.report(
                    machine,
                    new Report.VolumeFailed(
                            volume.token(),
                            new Failure(
                                    during,
                                    error,
                                    Outcome.EXISTS,
                                    new Placement(null, volume.zone(), null),
                                    Map.of())));
        }
    }

    private <T> void call(
            TrackedMachine machine,
            KeptVolume volume,
            Operation operation,
            Function<KeptVolumes, T> call,
            Consumer<T> succeeded,
            Consumer<CloudException> failed) {
        calls.call(
                machine,
                operation,
                cloud -> {
                    CloudCalls.requireIdentity(volume.identity(), cloud, operation);
                    return call.apply(of(cloud));
                },
                succeeded,
                failed);
    }

    private boolean hasLasted(Notes noted, Duration time) {
        Instant since = requireNonNullElse(noted.since, clock.instant());
        noted.since = since;
        return !clock.instant().isBefore(since.plus(time));
    }

    private static CloudError stillThere(KeptVolumes.Disk disk, KeptVolume volume) {
        return disk.holders().isEmpty()
                ? Finding.DELETE_TIMED_OUT.error(
                        Operation.DESTROY,
                        "The cloud accepted the delete, and has not finished it in "
                                + Durations.format(volume.patience().deleteTimeout()) + ".")
                : Finding.IN_THE_WAY.error(
                        Operation.DESTROY,
                        "Volume " + disk.id() + " is attached to instance "
                                + disk.holders().get(0) + ". Detach it, or delete that instance.");
    }

    private Notes notes(TrackedMachine machine, String token) {
        return notes.computeIfAbsent(machine, any -> new HashMap<>()).computeIfAbsent(token, any -> new Notes());
    }
}
