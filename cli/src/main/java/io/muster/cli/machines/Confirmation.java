package io.muster.cli.machines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import io.muster.cli.Environment;
import io.muster.cli.client.CommandException;
import io.muster.cli.client.ServerReply;
import io.muster.cli.view.Phrases;
import io.muster.cli.view.Printer;
import io.muster.cli.view.StatusReport;
import io.muster.core.api.MachineStatus;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;

/** Shows what will go, and asks. It speaks on standard error, which still reaches the person when the output is piped. */
public record Confirmation(Environment environment, Printer out) {
    private static final int MOST_LISTED = 50;
    private static final int LONGEST_ANSWER = 100;

    static List<MachineStatus> living(List<ServerReply<MachineStatus>> machines) {
        return ServerReply.values(machines).stream()
                .filter(machine -> !machine.phase().isOver())
                .toList();
    }

    /** The names of the machines that there are now, and that were not shown. */
    static List<String> newcomers(List<MachineStatus> shown, List<MachineStatus> present) {
        Set<String> known = shown.stream().map(MachineStatus::uid).collect(toSet());
        return present.stream()
                .filter(machine -> !known.contains(machine.uid()))
                .map(MachineStatus::name)
                .toList();
    }

    /** {@code known} has the statuses of some or all of the names. */
    void show(List<String> names, List<MachineStatus> known) {
        List<MachineStatus> listed = known.stream().limit(MOST_LISTED).toList();
        if (!listed.isEmpty()) {
            new StatusReport(listed, environment.time().now()).printTable(out);
        }
        Set<String> shown = listed.stream().map(MachineStatus::name).collect(toSet());
        List<String> others =
                names.stream().filter(name -> !shown.contains(name)).toList();
        if (!others.isEmpty()) {
            out.line((listed.isEmpty() ? "" : "and " + others.size() + " more: ") + Phrases.names(others.stream()));
        }
    }

    /** Returns only on a yes. Otherwise the command ends, saying {@code nothingDone}. */
    public void require(String question, String nothingDone) {
        ask(question + " This cannot be undone.", nothingDone);
    }

    /** The same, for what can be undone. */
    void ask(String question, String nothingDone) {
        out.question(question + " [y/N]");
        String answer = readAnswer();
        if (answer.isEmpty()) {
            out.blank();
            throw new CommandException(nothingDone + ", because there was no answer; use --yes in a script");
        }
        if (!answer.strip().matches("(?i)y|yes")) {
            throw new CommandException(nothingDone);
        }
    }

    /** One line with its ending, or nothing at the end of input. */
    private String readAnswer() {
        InputStream in = environment.input();
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        try {
            for (int next = in.read(); next >= 0; next = in.read()) {
                line.write(next);
                if (next == '\n' || line.size() == LONGEST_ANSWER) {
                    break;
                }
            }
        } catch (IOException noInput) {
            return "";
        }
        return line.toString(UTF_8);
    }
}
