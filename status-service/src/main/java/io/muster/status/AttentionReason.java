package io.muster.status;

import static java.util.Objects.requireNonNull;

import io.muster.core.api.ErrorStatus;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.VolumeStatus;
import io.muster.core.event.Hold;
import io.muster.core.event.Warning;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Why a machine needs a person. Machines with the same {@code id} make one entry of "Needs attention".
 *
 * @param id is stored in the listing, and is in the console's links. For a shared hold it is the hold's id.
 * @param warning the kind of warning that goes with it
 */
public record AttentionReason(
        String id, Kind kind, @Nullable Hold hold, @Nullable String warning) {
    /** Follows the account in the id. It is never stored, since a step becomes overdue without any event. */
    public static final String OVERDUE_SUFFIX = "/overdue";

    /** Of a machine's warnings, these count first. */
    public static final List<String> GRAVE_WARNINGS =
            List.of(Warning.NOT_RUNNING, Warning.NOT_UPDATED, Warning.NOT_READY, Warning.NOT_STOPPED);

    public enum Kind {
        OVERDUE,
        HELD,
        FAILED,
        /** A kept volume is stuck. Its machine may be gone. */
        VOLUME,
        WARNING
    }

    public static AttentionReason overdue(String account) {
        return new AttentionReason(account + OVERDUE_SUFFIX, Kind.OVERDUE, null, Warning.OVERDUE);
    }

    /** A machine that is being probed or retried keeps its reason, until it has got past what stopped it. */
    public static Optional<AttentionReason> of(MachineStatus machine, @Nullable Hold heldIn) {
        String account = machine.account();
        if (machine.hasWarning(Warning.FROZEN)) {
            return Optional.of(warned(account, Warning.FROZEN, ""));
        }
        if (machine.obstacle() == null) {
            return firstWarned(machine, GRAVE_WARNINGS.stream())
                    .or(() -> stuckVolume(machine).map(AttentionReason::stuck))
                    .or(() -> firstWarned(machine, machine.warnings().stream().map(Warning::kind)));
        }
        ErrorStatus error = machine.obstacle().error();
        // Tells errors of one rule apart, such as two missing images.
        String subject = "~" + Integer.toHexString(error.subject(machine.name()).hashCode());
        if (heldIn != null) {
            String id = heldIn.kind() == Hold.Kind.MACHINE
                    ? Hold.machine(account, error.rule()).id() + subject
                    : heldIn.id();
            return Optional.of(new AttentionReason(id, Kind.HELD, heldIn, null));
        }
        return Optional.of(
                machine.phase().hasSettledInstance()
                        ? warned(account, Warning.NOT_UPDATED, subject)
                        : new AttentionReason(
                                account + "/failed/" + error.rule() + subject, Kind.FAILED, null, Warning.LEFTOVERS));
    }

    /** The first of them. */
    public static Optional<VolumeStatus> stuckVolume(MachineStatus machine) {
        return machine.volumes().stream().filter(VolumeIndex::isStuck).findFirst();
    }

    private static AttentionReason stuck(VolumeStatus volume) {
        String id = volume.account() + "/volume/" + volume.state().id() + "/"
                + requireNonNull(volume.error()).rule();
        return new AttentionReason(id, Kind.VOLUME, null, null);
    }

    private static Optional<AttentionReason> firstWarned(MachineStatus machine, Stream<String> kinds) {
        return kinds.filter(kind -> machine.hasWarning(kind) && !kind.equals(Warning.OVERDUE))
                .findFirst()
                .map(kind -> warned(machine.account(), kind, ""));
    }

    private static AttentionReason warned(String account, String warning, String subject) {
        return new AttentionReason(account + "/warning/" + warning + subject, Kind.WARNING, null, warning);
    }
}
