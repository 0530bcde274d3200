package io.muster.core.spec;

import io.muster.core.json.Shared;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that is asked of one machine. */
public record MachineSpec(
        String account,
        Choices choices,
        Build build,
        Map<String, String> labels,
        @Nullable Duration giveUpAfter,
        boolean protect,
        WhenBusy whenBusy)
        implements Shared {

    public CloudKind cloud() {
        return build.options().kind();
    }

    MachineSpec startingAt(int place) {
        return new MachineSpec(account, choices.startingAt(place), build, labels, giveUpAfter, protect, whenBusy);
    }
}
