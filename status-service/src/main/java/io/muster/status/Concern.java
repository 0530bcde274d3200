package io.muster.status;

import io.muster.core.api.MachineStatus;
import io.muster.core.diagnosis.Category;
import io.muster.core.event.Hold;
import io.muster.core.event.Warning;
import io.muster.core.lifecycle.Phase;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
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

    static Optional<String> idOf(MachineStatus machine) {
        String prefix = machine.account() + "/";
        String rule = machine.error() == null ? "" : machine.error().rule();
        List<String> warnings = machine.warnings().stream()
                .map(Warning::kind)
                .filter(kind -> !kind.equals(Warning.OVERDUE))
                .toList();
        if (warnings.contains(Warning.FROZEN)) {
            return Optional.of(prefix + WARNING + "/" + Warning.FROZEN);
        }
        if (machine.hold() != null) {
            boolean alone = machine.hold()
                    .equals(Hold.machine(machine.account(), machine.name()).id());
            return Optional.of(alone ? Hold.machine(machine.account(), rule).id() : machine.hold());
        }
        if (machine.phase() == Phase.FAILED) {
            return Optional.of(prefix + FAILED + "/" + rule);
        }
        return warnings.stream().findFirst().map(kind -> prefix + WARNING + "/" + kind);
    }

    public String kind() {
        return part(1);
    }

    /** The example's warning, if that is what the concern is about. */
    public @Nullable Warning warning() {
        String wanted = kind().equals(WARNING) ? part(2) : kind();
        return example.warnings().stream()
                .filter(each -> each.kind().equals(wanted))
                .findFirst()
                .orElse(null);
    }

    /** Whether {@code since}, which is when a phase began, is also when the concern did. */
    public boolean lasts() {
        return !kind().equals(WARNING);
    }

    public boolean canBeRetried() {
        return switch (kind()) {
            case OVERDUE, "paused" -> false;
            case WARNING -> part(2).equals(Warning.SKIPPED);
            default -> true;
        };
    }

    /** The colour in which it is shown. */
    public String tone() {
        return switch (kind()) {
            case OVERDUE, FAILED -> "bad";
            case WARNING -> "quiet";
            default -> "held";
        };
    }

    public String title() {
        return switch (kind()) {
            case OVERDUE -> "A step is overdue";
            case FAILED -> "Failed: " + cause();
            case WARNING -> warningTitle(part(2));
            case "credentials" -> "The cloud refuses the credentials";
            case "quota" -> "Out of quota" + (part(2).isEmpty() ? "" : " for " + part(2));
            case "capacity" -> "No capacity for " + part(2);
            case "paused" -> "The account is paused";
            default -> "Suspended: " + cause();
        };
    }

    private String cause() {
        return switch (example.error() == null
                ? Category.UNKNOWN
                : example.error().category()) {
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
            case Warning.NOT_UPDATED -> "New labels are not set yet";
            case Warning.OUTDATED -> "The spec has changed, and the instance was kept";
            case Warning.SKIPPED -> "Skipped: the node was busy";
            case Warning.FROZEN -> "Frozen by an event from a later release";
            default -> "Warning: " + kind;
        };
    }

    private String part(int index) {
        String[] parts = id.split("/", 3);
        return index < parts.length ? parts[index] : "";
    }
}
