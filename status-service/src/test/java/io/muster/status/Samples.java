package io.muster.status;

import static io.muster.status.Samples.BARE;
import static io.muster.status.Samples.MARKUP;
import static io.muster.status.Samples.NOW;

import io.muster.core.api.ErrorStatus;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.VolumeStatus;
import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Limit;
import io.muster.core.event.Hold;
import io.muster.core.event.Warning;
import io.muster.core.event.Writer;
import io.muster.core.lifecycle.Phase;
import io.muster.core.lifecycle.Step;
import io.muster.core.spec.CloudKind;
import io.muster.status.console.AttentionEntry;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Statuses with all that is optional, and with none of it. Whatever a user or a cloud wrote has markup in it. */
public final class Samples {
    public static final Instant NOW = Instant.parse("2030-01-31T10:07:30Z");
    public static final String MARKUP = "\"><planted>";
    public static final ErrorStatus BARE = new ErrorStatus(
            Category.PERMISSION,
            null,
            null,
            "No" + MARKUP,
            List.of(),
            null,
            null,
            "general.denied",
            "Ask for it.",
            false,
            null);
    public static final ErrorStatus FULL = new ErrorStatus(
            Category.QUOTA,
            403,
            "Muster.Over" + MARKUP,
            "Too many" + MARKUP,
            List.of(new CloudError.Detail(null, MARKUP), new CloudError.Detail(MARKUP, MARKUP)),
            new Limit("cores" + MARKUP, 20L, 20L),
            "req" + MARKUP,
            "openstack.quota",
            "Run `muster retry" + MARKUP + "` later.",
            false,
            null);

    public record Sample(MachineStatus status, Hold hold) {
        public Optional<String> reasonId() {
            return AttentionReason.of(status, hold).map(AttentionReason::id);
        }

        public AttentionEntry entry() {
            AttentionReason reason = AttentionReason.of(status, hold).orElse(AttentionReason.overdue("lab"));
            return new AttentionEntry(reason.id(), reason, 1200, List.of(status.name()), status.since(), status);
        }
    }

    private Samples() {}

    public static Sample machine(String name, Phase phase, ErrorStatus error, Hold heldIn, String... warnings) {
        return machine(name, phase, error, heldIn, List.of(), warnings);
    }

    public static VolumeStatus volume(VolumeStatus.State state, ErrorStatus error) {
        String text = state == VolumeStatus.State.CREATING ? null : "x" + MARKUP;
        return new VolumeStatus("db", "data", "shop", "lab", state, text, 1500, text, text, text, error);
    }

    public static Sample withVolume(Phase phase, VolumeStatus volume, String... warnings) {
        return machine(volume.machine(), phase, null, null, List.of(volume), warnings);
    }

    private static Sample machine(
            String name, Phase phase, ErrorStatus error, Hold heldIn, List<VolumeStatus> volumes, String... warnings) {
        String hold = heldIn == null ? null : heldIn.id();
        String text = BARE.equals(error) ? null : "x" + MARKUP;
        MachineStatus status = new MachineStatus(
                name,
                "shop",
                "uid",
                1,
                7,
                "lab",
                new CloudKind("openstack"),
                phase,
                NOW.minusSeconds(300),
                1,
                text,
                text,
                text,
                text,
                text,
                text,
                text,
                text,
                text == null ? Map.of() : Map.of(text, text),
                Stream.of(warnings)
                        .map(kind -> new Warning(kind, "About " + kind + MARKUP))
                        .toList(),
                error,
                hold,
                phase.isAtRest()
                        ? null
                        : new MachineStatus.Next(Step.Action.PROBE, NOW.plusSeconds(9), Writer.PROVISIONER_SERVICE),
                false,
                error == null || (hold == null && phase != Phase.FAILED)
                        ? null
                        : new MachineStatus.Obstacle(hold, NOW.minusSeconds(300), error),
                text == null ? null : false,
                text == null ? null : NOW.plusSeconds(7300),
                text,
                text == null ? List.of() : List.of(text, "FD00::7" + MARKUP),
                volumes,
                text == null ? null : "web",
                text == null ? null : "runners");
        return new Sample(status, heldIn);
    }
}
