package io.muster.core.spec;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import io.muster.core.json.Added;
import io.muster.core.json.Shared;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * All that is asked of one machine.
 *
 * @param keptVolumes those that outlive the instance; {@link Build#volumes} has the others
 * @param adopt the id of an instance to take over. With it, none is ever created.
 */
public record MachineSpec(
        String account,
        Choices choices,
        Build build,
        Map<String, String> labels,
        @Nullable Duration giveUpAfter,
        boolean protect,
        WhenBusy whenBusy,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY) @Added("a kept volume")
        List<Volume> keptVolumes,

        @Added("`ready`") @Nullable ReadyCheck ready,
        @Added("`ttl`") @Nullable Duration ttl,

        @JsonInclude(JsonInclude.Include.NON_DEFAULT) @Added("`priority`")
        int priority,

        @Added("`adopt`") @Nullable String adopt)
        implements Shared {

    /** With the defaults for all that does not describe the instance. */
    public static MachineSpec of(String account, Choices choices, Build build) {
        return new MachineSpec(
                account, choices, build, Map.of(), null, false, WhenBusy.WAIT, List.of(), null, null, 0, null);
    }

    public CloudKind cloud() {
        return build.options().kind();
    }

    public Optional<Volume> keptVolume(String name) {
        return keptVolumes.stream().filter(volume -> name.equals(volume.name())).findFirst();
    }

    /** Only what a lookup reads, and no user data. */
    public MachineSpec forLookup() {
        Choices none = new Choices(List.of(), List.of(), List.of(), 0, choices.hardware());
        return new MachineSpec(
                account,
                none,
                build.withUserData(null),
                Map.of(),
                null,
                false,
                WhenBusy.WAIT,
                keptVolumes,
                null,
                null,
                0,
                adopt);
    }

    public MachineSpec withProtect(boolean wanted) {
        return wanted == protect
                ? this
                : new MachineSpec(
                        account,
                        choices,
                        build,
                        labels,
                        giveUpAfter,
                        wanted,
                        whenBusy,
                        keptVolumes,
                        ready,
                        ttl,
                        priority,
                        adopt);
    }

    public MachineSpec withMoreLabels(Map<String, String> more) {
        Map<String, String> all = new TreeMap<>(labels);
        all.putAll(more);
        return new MachineSpec(
                account,
                choices,
                build,
                Collections.unmodifiableMap(all),
                giveUpAfter,
                protect,
                whenBusy,
                keptVolumes,
                ready,
                ttl,
                priority,
                adopt);
    }

    public MachineSpec withTtl(@Nullable Duration other) {
        return new MachineSpec(
                account,
                choices,
                build,
                labels,
                giveUpAfter,
                protect,
                whenBusy,
                keptVolumes,
                ready,
                other,
                priority,
                adopt);
    }

    public MachineSpec with(Choices other) {
        return with(other, build);
    }

    public MachineSpec with(Build other) {
        return with(choices, other);
    }

    private MachineSpec with(Choices otherChoices, Build otherBuild) {
        return new MachineSpec(
                account,
                otherChoices,
                otherBuild,
                labels,
                giveUpAfter,
                protect,
                whenBusy,
                keptVolumes,
                ready,
                ttl,
                priority,
                adopt);
    }

    MachineSpec startingAt(int place) {
        return with(choices.startingAt(place));
    }
}
