package io.muster.cli.machines;

import static java.util.stream.Collectors.toMap;

import io.muster.cli.client.Client;
import io.muster.cli.client.Selection;
import io.muster.cli.client.ServerReply;
import io.muster.cli.wait.WriteResult;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.Receipt;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The machines that a command writes to. Where a name has a uid, the write is refused if another machine has taken the name. */
record Targets(List<String> names, Map<String, String> uids) {
    interface Write {
        List<Receipt> to(String name, @Nullable String uid);
    }

    /** Names go as they are, and a selector is looked up. */
    static Targets of(Client client, Selection selection) {
        return selection.isFiltered() ? exactly(read(client, selection)) : new Targets(selection.names(), Map.of());
    }

    /** The statuses of all the names, or of the living machines that the selector matches. An unknown name, or no match, is an error. */
    static List<MachineStatus> read(Client client, Selection selection) {
        if (!selection.isFiltered()) {
            return ServerReply.values(client.find(selection));
        }
        List<MachineStatus> living = Confirmation.living(client.list(selection));
        if (living.isEmpty()) {
            throw selection.matchesNothing();
        }
        return living;
    }

    static Targets exactly(List<MachineStatus> machines) {
        return new Targets(machines.stream().map(MachineStatus::name).toList(), uids(machines.stream()));
    }

    /** For a destroy or a forget of machines that have been {@link #read}, and shown if a person was {@code asked}. */
    static Targets toEnd(Selection selection, List<MachineStatus> machines, boolean asked) {
        if (selection.isFiltered()) {
            return exactly(machines);
        }
        // The uid ties the answer to what was shown. A machine on its way out may hide a successor, which must go too.
        return new Targets(
                selection.names(),
                uids(machines.stream()
                        .filter(machine -> asked
                                && (machine.phase().isOver() || !machine.phase().isEnding()))));
    }

    WriteResult write(Write write) {
        return WriteResult.toEach(names, name -> write.to(name, uids.get(name)));
    }

    private static Map<String, String> uids(Stream<MachineStatus> machines) {
        return machines.collect(toMap(MachineStatus::name, MachineStatus::uid));
    }
}
