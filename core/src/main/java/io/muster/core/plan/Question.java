package io.muster.core.plan;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Placement;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a plan, {@code logs} or {@code import} needs to know of one account, which only the account's provisioner can find out.
 *
 * @param running the names of the machines whose instances are to be looked at
 * @param installation the id by which its own instances are told from those of others, if it has one yet
 * @param console the machine whose serial console is wanted
 * @param unmanaged whether the instances that no machine has are wanted
 */
public record Question(
        String id,
        String account,
        List<Lookup> lookups,
        List<String> running,
        @Nullable String console,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean unmanaged,
        @Nullable String installation) {
    /** How long a provisioner looks. It then answers with what it has. */
    public static final Duration TIME_LIMIT = Duration.ofSeconds(15);

    /** For the lookups of a question, and again for their results. A record may have twice as much. */
    public static final int MAX_BYTES = 4 * 1024 * 1024;

    public Question(String id, String account, List<Lookup> lookups, List<String> running) {
        this(id, account, lookups, running, null, false, null);
    }

    public static Question aboutConsole(String id, String account, String machine) {
        return new Question(id, account, List.of(), List.of(), machine, false, null);
    }

    public static Question aboutUnmanaged(String id, String account) {
        return new Question(id, account, List.of(), List.of(), null, true, null);
    }

    public List<String> machines() {
        return console == null ? running : List.of(console);
    }

    public Question askedBy(@Nullable String asker) {
        return new Question(id, account, lookups, running, console, unmanaged, asker);
    }

    /** One build in one placement. Any number of machines may share it. */
    public record Lookup(MachineSpec spec, Placement placement) {
        /** Leaves out all that no lookup reads, which keeps user data off the topic even in its sealed form. */
        static Lookup of(MachineSpec spec, Placement placement) {
            return new Lookup(spec.forLookup(), placement);
        }
    }
}
