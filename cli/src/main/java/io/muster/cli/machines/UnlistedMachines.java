package io.muster.cli.machines;

import static java.util.stream.Collectors.toSet;

import io.muster.cli.client.Client;
import io.muster.cli.client.CommandException;
import io.muster.cli.client.ServerReply;
import io.muster.cli.view.Color;
import io.muster.cli.view.Phrases;
import io.muster.cli.view.Printer;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.ProblemException;
import io.muster.core.api.Receipt;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The machines that are left over after an apply: those of the file's fleets that it does not name. */
public final class UnlistedMachines {
    /** A fleet may be far larger than any one file, and an apply should not have to read all of it. */
    private static final int MOST_READ = 1000;

    private static final int MOST_FLEETS = 50;

    private UnlistedMachines() {}

    /** Empty if the server cannot say just now. The apply has been accepted, and does not fail for that. */
    static Optional<List<String>> after(Client client, Set<String> fleetsOfFile, List<Receipt> receipts) {
        Set<String> listed = receipts.stream().map(Receipt::name).collect(toSet());
        List<String> fleets = fleetsOfFile.stream().sorted().limit(MOST_FLEETS).toList();
        try {
            return Optional.of(ServerReply.values(client.living(fleets, listed.size() + MOST_READ)).stream()
                    .map(MachineStatus::name)
                    .filter(name -> !listed.contains(name))
                    .limit(MOST_READ)
                    .toList());
        } catch (ProblemException | CommandException notNow) {
            return Optional.empty();
        }
    }

    public static String count(List<String> names) {
        return (names.size() == MOST_READ ? "at least " : "") + names.size();
    }

    static void print(List<String> names, Printer out) {
        if (!names.isEmpty()) {
            out.line(
                    Color.HELD,
                    "Not in the file, and left alone (" + count(names) + "): " + Phrases.names(names.stream())
                            + ". `muster destroy` removes machines.");
        }
    }
}
