package io.muster.cli.machines;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.muster.cli.client.Client;
import io.muster.cli.client.CommandException;
import io.muster.cli.client.ServerReply;
import io.muster.cli.view.Color;
import io.muster.cli.view.Phrases;
import io.muster.cli.view.PlanReport;
import io.muster.cli.view.Printer;
import io.muster.cli.wait.WriteResult;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.PoolStatus;
import io.muster.core.api.ProblemException;
import io.muster.core.api.Receipt;
import java.util.List;
import java.util.Set;

/** The machines and pools that are left over after an apply: those of the file's fleets that it does not name. */
public final class UnlistedMachines {
    /** A fleet may be far larger than any one file, and an apply should not have to read all of it. */
    private static final int MOST_READ = 1000;

    private static final int MOST_FLEETS = 50;

    private UnlistedMachines() {}

    /** The answer with their names, or as it is if the server cannot say just now. The apply has been accepted, and does not fail for that. */
    static WriteResult after(Client client, Set<String> fleetsOfFile, WriteResult answer) {
        Set<String> listed = names(answer.machines());
        Set<String> listedPools = names(answer.pools());
        List<String> fleets = fleetsOfFile.stream().sorted().limit(MOST_FLEETS).toList();
        try {
            List<PoolStatus> pools = client.pools().glanceAtLiving(fleets);
            int members = pools.stream().mapToInt(PoolStatus::members).sum();
            return answer.leaving(
                    ServerReply.values(client.living(fleets, listed.size() + members + MOST_READ)).stream()
                            // No file lists a member or a claimed machine.
                            .filter(machine -> machine.pool() == null && machine.claimedFrom() == null)
                            .map(MachineStatus::name)
                            .filter(name -> !listed.contains(name))
                            .limit(MOST_READ)
                            .toList(),
                    pools.stream()
                            .map(PoolStatus::name)
                            .filter(name -> !listedPools.contains(name))
                            .toList());
        } catch (ProblemException | CommandException notNow) {
            return answer;
        }
    }

    public static String count(List<String> names) {
        return (names.size() == MOST_READ ? "at least " : "") + names.size();
    }

    static void print(WriteResult answer, Printer out) {
        List<String> names = requireNonNullElse(answer.unlisted(), List.of());
        if (!names.isEmpty()) {
            out.line(
                    Color.HELD,
                    "Not in the file, and left alone (" + count(names) + "): " + Phrases.names(names.stream())
                            + ". `muster destroy` removes machines.");
        }
        if (!answer.unlistedPools().isEmpty()) {
            out.line(Color.HELD, PlanReport.leftAlone(answer.unlistedPools()));
        }
    }

    private static Set<String> names(List<Receipt> receipts) {
        return receipts.stream().map(Receipt::name).collect(toSet());
    }
}
