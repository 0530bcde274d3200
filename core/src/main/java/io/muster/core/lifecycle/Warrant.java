package io.muster.core.lifecycle;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.event.DeleteReason;
import io.muster.core.event.Instance;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The right to delete something of one attempt, or one kept volume. Every call that removes anything from a cloud takes one, and it can be
 * had only here, from what the log says of the machine.
 *
 * <pre>
 * reason              the instance   its disks   its NICs and addresses
 * REBUILD             no             yes         yes
 * REBUILD_PROTECTED   no             no          yes
 * any other           yes            yes         yes
 * </pre>
 */
public final class Warrant {
    private final DeleteReason reason;

    private Warrant(DeleteReason reason) {
        this.reason = reason;
    }

    /** For the machine's open attempt. Empty while nothing of it may be deleted. */
    public static Optional<Warrant> forAttemptOf(Machine machine) {
        Attempt attempt = machine.attempt();
        if (attempt == null) {
            return Optional.empty();
        }
        DeleteReason reason = switch (attempt.stage()) {
            case BUILDING, ADOPTING, RUNNING, POWERING, ADJUSTING, UPDATING, CHECKING, LOST, RELEASING -> null;
            case OPENED, UNKNOWN -> DeleteReason.NEVER_PROVISIONED;
            case REBUILDING -> attempt.wish();
            case CONDEMNED ->
                machine.order().destroy()
                        ? DeleteReason.DESTROY
                        : requireNonNullElse(attempt.wish(), DeleteReason.NEVER_PROVISIONED);
        };
        return Optional.ofNullable(reason).map(Warrant::new);
    }

    /**
     * For an instance that has the open attempt's token, and is not the one that the log names. Beside a lost instance
     * there is none, since the other may be a copy that somebody has restored.
     */
    public static Optional<Warrant> forTwin(Attempt attempt, String instanceId) {
        Instance named = attempt.instance();
        return named == null || named.id().equals(instanceId) || attempt.stage().isLost()
                ? Optional.empty()
                : Optional.of(new Warrant(DeleteReason.TWIN));
    }

    /**
     * For an instance that shows after its attempt was closed.
     *
     * @param machine the one that now has the attempt's name, if it is known
     */
    public static Optional<Warrant> forLatecomer(ClosedAttempt closed, @Nullable Machine machine) {
        boolean isProtected = machine != null
                && machine.order().uid().equals(closed.uid())
                && machine.order().spec().protect();
        return Optional.ofNullable(closed.reason())
                .filter(reason -> switch (reason) {
                    case DESTROY, NEVER_PROVISIONED, TWIN -> true;
                    case REBUILD, REACQUIRE -> !isProtected;
                    case REBUILD_PROTECTED, DESTROY_VOLUME -> false;
                })
                .map(Warrant::new);
    }

    /** No warrant for an attempt covers a kept volume. */
    public static Optional<Warrant> forVolume(KeptVolume volume) {
        return volume.condemned() ? Optional.of(new Warrant(DeleteReason.DESTROY_VOLUME)) : Optional.empty();
    }

    public DeleteReason reason() {
        return reason;
    }

    /** Whether the attempt's instance may go even if it turns out to be alive. If not, what is attached to it stays too. */
    public boolean coversInstance() {
        return reason != DeleteReason.REBUILD && reason != DeleteReason.REBUILD_PROTECTED;
    }

    /** Whether disks may be deleted or erased. */
    public boolean coversData() {
        return reason != DeleteReason.REBUILD_PROTECTED;
    }
}
