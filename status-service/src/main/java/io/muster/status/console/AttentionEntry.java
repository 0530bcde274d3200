package io.muster.status.console;

import static java.util.Objects.requireNonNull;

import io.muster.core.api.ErrorStatus;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.VolumeStatus;
import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.Finding;
import io.muster.core.event.Hold;
import io.muster.core.event.Warning;
import io.muster.status.AttentionReason;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Machines that need a person for the same reason, so that ten thousand with one trouble make one entry.
 *
 * @param names the first few of its machines
 * @param example the status of the first of them
 */
public record AttentionEntry(
        String id, AttentionReason reason, int machines, List<String> names, Instant since, MachineStatus example) {
    /** The error that stopped the example, even while it is being tried again and its status shows none. */
    public @Nullable ErrorStatus error() {
        VolumeStatus volume = volume();
        if (volume != null) {
            return volume.error();
        }
        return example.obstacle() != null ? example.obstacle().error() : example.error();
    }

    /** The example's volume, if that is what the entry is about. */
    public @Nullable VolumeStatus volume() {
        return reason.kind() == AttentionReason.Kind.VOLUME
                ? AttentionReason.stuckVolume(example).orElse(null)
                : null;
    }

    public String account() {
        VolumeStatus volume = volume();
        return volume == null ? example.account() : volume.account();
    }

    /** Whether the example has left its hold, or its failure, for a try whose outcome is still open. */
    public boolean isBeingTried() {
        return example.obstacle() != null
                && example.hold() == null
                && !example.phase().isAtRest();
    }

    public boolean isOverdue() {
        return reason.kind() == AttentionReason.Kind.OVERDUE;
    }

    public boolean isPause() {
        return reason.hold() != null && reason.hold().kind() == Hold.Kind.PAUSED;
    }

    /** The example's warning, if that is what the entry is about. */
    public @Nullable Warning warning() {
        return example.warnings().stream()
                .filter(each -> each.kind().equals(reason.warning()))
                .findFirst()
                .orElse(null);
    }

    /** Whether {@code since} is when the trouble began. For a warning or a volume it is only when the phase did. */
    public boolean hasAge() {
        return reason.kind() != AttentionReason.Kind.WARNING && reason.kind() != AttentionReason.Kind.VOLUME;
    }

    public boolean canBeRetried() {
        return switch (reason.kind()) {
            case OVERDUE, VOLUME -> false;
            case HELD -> !isPause();
            case FAILED -> true;
            case WARNING -> error() != null && !example.hasWarning(Warning.FROZEN);
        };
    }

    /** The colour in which it is shown. */
    public String tone() {
        return switch (reason.kind()) {
            case OVERDUE, FAILED -> "bad";
            case HELD, VOLUME -> "held";
            case WARNING -> AttentionReason.GRAVE_WARNINGS.contains(reason.warning()) ? "held" : "quiet";
        };
    }

    public String title() {
        return switch (reason.kind()) {
            case OVERDUE -> "A step is overdue";
            case HELD -> holdTitle(requireNonNull(reason.hold()));
            case FAILED -> "Failed: " + cause();
            case VOLUME ->
                requireNonNull(volume()).state() == VolumeStatus.State.DESTROYING
                        ? "A kept volume cannot be deleted"
                        : "A kept volume cannot be looked for";
            case WARNING -> warningTitle(requireNonNull(reason.warning()));
        };
    }

    private String holdTitle(Hold hold) {
        return switch (hold.kind()) {
            case CREDENTIALS -> "The cloud refuses the credentials";
            case QUOTA -> "Out of quota" + (hold.subject().isEmpty() ? "" : " for " + hold.subject());
            case CAPACITY -> "No capacity for " + hold.subject();
            case PAUSED -> "The account is paused";
            case MACHINE -> "Suspended: " + cause();
        };
    }

    private String cause() {
        ErrorStatus error = error();
        if (error != null
                && Finding.INSTANCE_VANISHED.code().equals(error.code())
                && error.category() == Category.MISSING) {
            return "the instance is lost";
        }
        return switch (error == null ? Category.UNKNOWN : error.category()) {
            case TRANSIENT -> "the cloud keeps failing";
            case THROTTLED -> "the cloud is throttling";
            case CONFLICT -> "something is busy";
            case CAPACITY -> "no capacity";
            case QUOTA -> "out of quota";
            case CREDENTIALS -> "the credentials are refused";
            case PERMISSION -> "permission is denied";
            case MISSING -> "something does not exist";
            case INVALID -> "it cannot work as specified";
            case UNKNOWN -> "an error that no rule knows";
        };
    }

    private static String warningTitle(String kind) {
        return switch (kind) {
            case Warning.IMAGE_GONE -> "Running on an image that is gone";
            case Warning.NOT_RUNNING -> "The instance is not running";
            case Warning.NOT_STOPPED -> "The instance runs, though it was stopped";
            case Warning.NOT_READY -> "The machine is not ready";
            case Warning.UNOBSERVED -> "The instance cannot be observed";
            case Warning.NOT_UPDATED -> "A change has not been made";
            case Warning.LEFTOVERS -> "A lost instance has left something behind";
            case Warning.OUTDATED -> "The spec has changed, and the instance was kept";
            case Warning.SKIPPED -> "Skipped: the node was busy";
            case Warning.FROZEN -> "Frozen by an event from a later release";
            default -> "Warning: " + kind;
        };
    }
}
