package io.muster.core.plan;

import io.muster.core.spec.Build;
import io.muster.core.spec.Choices;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Placement;
import io.muster.core.spec.WhenBusy;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * What a plan needs to know of one account, which only the account's provisioner can find out.
 *
 * @param running the names of the machines whose instances are to be looked at
 */
public record Question(String id, String account, List<Lookup> lookups, List<String> running) {
    /** How long a provisioner looks. It then answers with what it has. */
    public static final Duration TIME_LIMIT = Duration.ofSeconds(15);

    /** For the lookups of a question, and again for their results. A record may have twice as much. */
    public static final int MAX_BYTES = 4 * 1024 * 1024;

    /** One build in one placement. Any number of machines may share it. */
    public record Lookup(MachineSpec spec, Placement placement) {
        /** Leaves out all that no lookup reads, which keeps user data off the topic even in its sealed form. */
        static Lookup of(MachineSpec spec, Placement placement) {
            Build whole = spec.build();
            Build bare = new Build(
                    whole.image(),
                    whole.securityGroups(),
                    whole.sshKey(),
                    whole.diskGb(),
                    whole.diskType(),
                    whole.volumes(),
                    whole.publicIp(),
                    null,
                    whole.options());
            Choices none = new Choices(List.of(), List.of(), List.of(), 0);
            return new Lookup(
                    new MachineSpec(spec.account(), none, bare, Map.of(), null, false, WhenBusy.WAIT), placement);
        }
    }
}
