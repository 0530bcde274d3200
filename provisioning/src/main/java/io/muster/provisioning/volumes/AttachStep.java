package io.muster.provisioning.volumes;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Activity;
import io.muster.core.event.Instance;
import io.muster.core.event.Outcome;
import io.muster.core.event.Report;
import io.muster.core.lifecycle.Adjustment;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.KeptVolume;
import io.muster.core.lifecycle.Order;
import io.muster.core.lifecycle.Stage;
import io.muster.core.spec.Volume;
import io.muster.provisioning.calls.ChangeWait;
import io.muster.provisioning.calls.CloudCalls;
import io.muster.provisioning.cloud.Cloud;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.KeptVolumes;
import io.muster.provisioning.cloud.VolumeJob;
import io.muster.provisioning.machines.Reports;
import io.muster.provisioning.machines.TrackedMachine;
import io.muster.provisioning.pacing.Pace;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives a running instance its kept volumes, one after the other. That comes last in a build, so an attempt that fails never
 * touches them, and a new one is made in whichever zone the instance has got.
 */
public record AttachStep(
        InstantSource clock, Pace pace, CloudCalls calls, Reports reports, ChangeWait waiting, VolumeStep volumes) {

    /** A cloud frees a volume a while after its instance has gone. After this long, status says who has it. */
    private static final Duration WAIT_FOR_HOLDER = Duration.ofSeconds(60);

    /** A write that shows no effect for this long is sent again. */
    private static final Duration RESEND_AFTER = Duration.ofSeconds(30);

    private static final class Notes {
        /** When each write was last accepted, by its kind and the volume's token. */
        final Map<String, Instant> sent = new HashMap<>();
    }

    /** Whether the instance has them all. If not, the next thing has been done, and the machine is looked at again. */
    public boolean isDone(TrackedMachine machine, Instance instance) {
        List<Volume> lacking = Adjustment.of(machine.state()).lacking();
        if (lacking.isEmpty()) {
            return true;
        }
        Volume wanted = lacking.get(0);
        KeptVolume kept = machine.state().keptVolume(wanted.name()).orElse(null);
        if (kept == null) {
            volumes.open(machine, wanted, instance.zone());
        } else if (kept.id() == null) {
            waiting.keepWaitingFor(machine, "create of " + kept.name());
        } else if (isElsewhere(kept, machine.attempt(), instance)) {
            elsewhere(machine, kept, instance);
        } else if (pace.upkeep().enter(machine)) {
            VolumeJob job = VolumeJob.of(machine.state(), kept).withSize(wanted.sizeGb());
            call(
                    machine,
                    (cloud, attempt) -> {
                        CloudCalls.requireIdentity(kept.identity(), cloud, Operation.CONFIGURE);
                        return VolumeStep.of(cloud).find(job);
                    },
                    found -> found.ifPresentOrElse(disk -> judge(machine, job, disk), () -> missing(machine, kept)));
        }
        return false;
    }

    private void judge(TrackedMachine machine, VolumeJob job, KeptVolumes.Disk disk) {
        String own = machine.instanceId().orElseThrow();
        Optional<String> other = disk.holders().stream()
                .filter(holder -> !holder.equalsIgnoreCase(own))
                .findFirst();
        if (disk.condition() == KeptVolumes.Condition.BROKEN) {
            waiting.fail(machine, gone(job, "is broken: the cloud reports it as " + disk.state()));
        } else if (other.isPresent()) {
            waiting.keepWaiting(
                    machine,
                    WAIT_FOR_HOLDER,
                    Finding.IN_THE_WAY.error(
                            Operation.CONFIGURE,
                            "Kept volume " + job.name() + " (" + disk.id() + ") is still attached to instance "
                                    + other.get() + ". Detach it, or delete that instance."));
        } else if (disk.condition() == KeptVolumes.Condition.BUSY) {
            waiting.keepWaitingFor(machine, "change of " + job.name());
        } else if (disk.sizeGb() < job.sizeGb()) {
            write(machine, "growth", job, (volumes, attempt) -> volumes.grow(job));
        } else if (disk.holders().isEmpty()) {
            write(machine, "attach", job, (volumes, attempt) -> volumes.attach(attempt, job));
        } else {
            waiting.end(machine);
            reports.report(
                    machine,
                    new Report.VolumeObserved(
                            job.token(),
                            disk.id(),
                            disk.sizeGb(),
                            machine.attempt().token()));
        }
    }

    private void write(TrackedMachine machine, String kind, VolumeJob job, BiConsumer<KeptVolumes, Job> write) {
        Map<String, Instant> sent = machine.notes(Notes.class, Notes::new).sent;
        String key = kind + " " + job.token();
        if (clock.instant().isBefore(sent.getOrDefault(key, Instant.EPOCH).plus(RESEND_AFTER))) {
            waiting.keepWaitingFor(machine, kind + " of " + job.name());
        } else if (pace.upkeep().enter(machine)) {
            call(
                    machine,
                    (cloud, attempt) -> {
                        write.accept(VolumeStep.of(cloud), attempt);
                        return attempt;
                    },
                    accepted -> {
                        sent.put(key, clock.instant());
                        waiting.keepWaitingFor(machine, kind + " of " + job.name());
                    });
        }
    }

    /** No zone at all is a place too. One answer can leave the zone out, so all that is known of it must differ. */
    private static boolean isElsewhere(KeptVolume kept, Attempt attempt, Instance instance) {
        return !Objects.equals(kept.zone(), instance.zone())
                && !Objects.equals(kept.zone(), attempt.placement().zone())
                && !(kept.zone() == null && attempt.launch().placement().zone() == null);
    }

    private static String place(@Nullable String zone) {
        return zone == null ? "no zone" : "zone " + zone;
    }

    /** An instance that is still being built is given up, since no retry could finish it. */
    private void elsewhere(TrackedMachine machine, KeptVolume kept, Instance instance) {
        reports.fail(
                machine,
                machine.state().isIn(Stage.BUILDING::equals) ? Activity.BUILD : Activity.FINISH,
                Finding.VOLUME_ELSEWHERE.error(
                        Operation.CONFIGURE,
                        "Kept volume " + kept.name() + " is in " + place(kept.zone()) + ", and the instance in "
                                + place(instance.zone()) + "."),
                Outcome.EXISTS);
    }

    /** One that has just been made may not show yet. */
    private void missing(TrackedMachine machine, KeptVolume kept) {
        if (clock.instant().isBefore(kept.since().plus(kept.patience().settleTime()))) {
            waiting.keepWaitingFor(machine, "create of " + kept.name());
        } else {
            waiting.fail(machine, gone(VolumeJob.of(machine.state(), kept), "no longer exists"));
        }
    }

    /** The handlers run only if no request has overtaken the call. */
    private <T> void call(TrackedMachine machine, BiFunction<Cloud, Job, T> call, Consumer<T> succeeded) {
        Order order = machine.state().order();
        calls.callAbout(
                machine,
                Operation.CONFIGURE,
                call,
                value -> {
                    if (machine.state().order().equals(order)) {
                        succeeded.accept(value);
                    }
                },
                failure -> {
                    if (machine.state().order().equals(order)) {
                        waiting.fail(machine, failure.error());
                    }
                });
    }

    private static CloudError gone(VolumeJob job, String what) {
        return Finding.VOLUME_GONE.error(
                Operation.CONFIGURE,
                "Kept volume " + job.machine() + "/" + job.name() + " (" + job.id() + ") " + what + ".");
    }
}
