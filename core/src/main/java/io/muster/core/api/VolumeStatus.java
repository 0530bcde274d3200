package io.muster.core.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.muster.core.event.Instance;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.KeptVolume;
import io.muster.core.lifecycle.Machine;
import io.muster.core.text.Named;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A kept volume.
 *
 * @param id the cloud's, once it is known
 * @param instanceId the machine's instance, while that has the volume
 * @param error why it cannot be looked for, or deleted
 */
@JsonInclude(JsonInclude.Include.ALWAYS)
public record VolumeStatus(
        String machine,
        String name,
        String fleet,
        String account,
        State state,
        @Nullable String id,
        int sizeGb,
        @Nullable String type,
        @Nullable String zone,
        @Nullable String instanceId,
        @Nullable ErrorStatus error) {

    public enum State implements Named {
        CREATING,
        ATTACHED,
        DETACHED,
        DESTROYING
    }

    /** One page of volumes. {@code next} is the cursor of the following page. */
    @JsonInclude(JsonInclude.Include.ALWAYS)
    public record Page(List<VolumeStatus> volumes, @Nullable String next) {}

    static VolumeStatus of(Machine machine, KeptVolume volume) {
        String instanceId = Optional.ofNullable(machine.attempt())
                .filter(attempt -> !volume.condemned()
                        && !attempt.stage().isLost()
                        && attempt.attached().contains(volume.name()))
                .map(Attempt::instance)
                .map(Instance::id)
                .orElse(null);
        State state = volume.condemned()
                ? State.DESTROYING
                : volume.id() == null ? State.CREATING : instanceId == null ? State.DETACHED : State.ATTACHED;

        return new VolumeStatus(
                machine.name(),
                volume.name(),
                volume.fleet(),
                volume.account(),
                state,
                volume.id(),
                volume.sizeGb(),
                volume.type(),
                volume.zone(),
                instanceId,
                ErrorStatus.of(volume.trouble()));
    }
}
