package io.muster.status;

import io.muster.core.api.ErrorStatus;
import io.muster.core.api.MachineStatus;
import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.Finding;
import io.muster.core.event.Hold;
import io.muster.core.event.Warning;
import io.muster.core.lifecycle.Phase;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Machines that need a person for the same reason, so that ten thousand with one trouble make one entry.
 *
 * @param id the account, a kind and a subject, as in a hold's id, which for a shared hold it is
 * @param names the first few of its machines
 * @param example the status of the first of them
 */
public record Concern(String id, int machines, List<String> names, Instant since, MachineStatus example) {
    /** Not stored, since a step becomes overdue without any event. */
    public static final String OVERDUE = "overdue";

    private static final String FAILED = "failed";
    private static final String WARNING = "warning";

    /** Of a machine's warnings, these count first. */
    private static final List<String> GRAVEST_FIRST = List.of(Warning.NOT_RUNNING, Warning.NOT_UPDATED);

    /** What follows it in an id tells errors of one rule apart, such as two missing images. */
    private static final String SUBJECT_MARK = "~";

    /** A machine that is being probed or retried keeps its concern, until it has got past what stopped it. */
    static Optional<String> idOf(MachineStatus machine) {
        String prefix = machine.account() + "/";
        if (machine.hasWarning(Warning.FROZEN)) {
            return Optional.of(prefix + WARNING + "/" + Warning.FROZEN);
        }
        MachineStatus.Obstacle obstacle = machine.obstacle();
        if (obstacle == null) {
            return Stream.concat(
                            GRAVEST_FIRST.stream(), machine.warnings().stream().map(Warning::kind))
                    .filter(kind -> machine.hasWarning(kind) && !kind.equals(Warning.OVERDUE))
                    .findFirst()
                    .map(kind -> prefix + WARNING + "/" + kind);
        }
        String rule = obstacle.error().rule();
        String subject = SUBJECT_MARK
                + Integer.toHexString(obstacle.error().subject(machine.name()).hashCode());
        String hold = obstacle.hold();
        if (hold != null) {
            boolean alone =
                    hold.equals(Hold.machine(machine.account(), machine.name()).id());
            return Optional.of(alone ? Hold.machine(machine.account(), rule).id() + subject : hold);
        }
        return Optional.of(prefix
                + (machine.phase() == Phase.PROVISIONED ? WARNING + "/" + Warning.NOT_UPDATED : FAILED + "/" + rule)
                + subject);
    }

    /** Even while the example is being tried again, and so has none of its own. */
    public @Nullable ErrorStatus error() {
        return example.obstacle() != null ? example.obstacle().error() : example.error();
    }

    /** Whether the example has left its hold, or its failure, for a try whose outcome is still open. */
    public boolean isBeingTried() {
        return example.obstacle() != null
                && example.hold() == null
                && !example.phase().isAtRest();
    }

    public String kind() {
        return part(1);
    }

    /** The example's warning, if that is what the concern is about. */
    public @Nullable Warning warning() {
        String wanted = switch (kind()) {
            case WARNING -> warningKind();
            case FAILED -> Warning.LEFTOVERS;
            default -> kind();
        };
        return example.warnings().stream()
                .filter(each -> each.kind().equals(wanted))
                .findFirst()
                .orElse(null);
    }

    /** Whether {@code since} is when the concern began. For a warning it is only when the phase did. */
    public boolean lasts() {
        return !kind().equals(WARNING);
    }

    public boolean canBeRetried() {
        return switch (kind()) {
            case OVERDUE, "paused" -> false;
            case WARNING -> error() != null && !example.hasWarning(Warning.FROZEN);
            default -> true;
        };
    }

    /** The colour in which it is shown. */
    public String tone() {
        return switch (kind()) {
            case OVERDUE, FAILED -> "bad";
            case WARNING -> GRAVEST_FIRST.contains(warningKind()) ? "held" : "quiet";
            default -> "held";
        };
    }

    public String title() {
        return switch (kind()) {
            case OVERDUE -> "A step is overdue";
            case FAILED -> "Failed: " + cause();
            case WARNING -> warningTitle(warningKind());
            case "credentials" -> "The cloud refuses the credentials";
            case "quota" -> "Out of quota" + (part(2).isEmpty() ? "" : " for " + part(2));
            case "capacity" -> "No capacity for " + part(2);
            case "paused" -> "The account is paused";
            default -> "Suspended: " + cause();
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
            case Warning.UNOBSERVED -> "The instance cannot be observed";
            case Warning.NOT_UPDATED -> "A change has not been made";
            case Warning.LEFTOVERS -> "A lost instance has left something behind";
            case Warning.OUTDATED -> "The spec has changed, and the instance was kept";
            case Warning.SKIPPED -> "Skipped: the node was busy";
            case Warning.FROZEN -> "Frozen by an event from a later release";
            default -> "Warning: " + kind;
        };
    }

    private String warningKind() {
        return part(2).split(SUBJECT_MARK, 2)[0];
    }

    private String part(int index) {
        String[] parts = id.split("/", 3);
        return index < parts.length ? parts[index] : "";
    }
}
