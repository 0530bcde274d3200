package io.muster.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import io.muster.cli.client.Client;
import io.muster.cli.client.CommandException;
import io.muster.cli.client.Received;
import io.muster.cli.client.Selection;
import io.muster.cli.view.Printer;
import io.muster.cli.view.StatusReport;
import io.muster.cli.view.Words;
import io.muster.core.api.MachineStatus;
import io.muster.core.lifecycle.Phase;
import io.muster.core.text.Texts;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "destroy",
        description = {
            "Delete machines, and all that was made for them.",
            "It shows what will go and asks first. A destroy cannot be undone."
        },
        footerHeading = Muster.EXAMPLES,
        footer = {"  muster destroy web-3", "  muster destroy --fleet shop --yes --wait"})
final class DestroyCommand implements Callable<Integer> {
    private static final int MOST_LISTED = 50;
    private static final int LONGEST_ANSWER = 100;

    @ParentCommand
    private Muster muster;

    @Parameters(paramLabel = "NAME", description = "The machines.")
    private List<String> names = new ArrayList<>();

    @Option(names = "--fleet", paramLabel = "F", description = "Every machine of this fleet, instead of names.")
    private @Nullable String fleet;

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask.")
    private boolean yes;

    @Mixin
    private WaitOptions waiting;

    @Mixin
    private Output output;

    @Override
    public Integer call() {
        if (names.isEmpty() == (fleet == null)) {
            throw new CommandException("give either names or --fleet; see `muster destroy --help`");
        }
        Client client = muster.surroundings().connect();
        Answer answer = fleet == null ? destroyNamed(client) : destroyFleet(client, fleet);
        answer.print(output, "Destroying", "There is nothing more to destroy.");
        return waiting.isWanted()
                ? new Wait(client, muster.surroundings().time(), output)
                        .follow(answer, Goal.DESTROYED, waiting.timeout())
                : answer.finish(output);
    }

    private Answer destroyNamed(Client client) {
        // Read even with --yes, so that one mistyped name stops all of it.
        List<MachineStatus> machines = Received.values(client.find(Selection.named(names)));
        if (yes) {
            return Answer.toEach(names, name -> client.destroy(name, null));
        }
        confirm(living(machines));
        // The uid ties the answer to what was shown. A machine being destroyed may hide a successor, which must go too.
        Map<String, String> uids = machines.stream()
                .filter(machine -> machine.phase() != Phase.DESTROYING)
                .collect(toMap(MachineStatus::name, MachineStatus::uid));
        return Answer.toEach(names, name -> client.destroy(name, uids.get(name)));
    }

    private Answer destroyFleet(Client client, String fleet) {
        if (!yes) {
            List<MachineStatus> machines = Received.values(client.list(Selection.fleet(fleet)));
            if (machines.isEmpty()) {
                throw new CommandException("There is no fleet named " + Texts.quoted(fleet) + ".");
            }
            List<MachineStatus> shown = living(machines);
            if (shown.isEmpty()) {
                return Answer.to(List::of);
            }
            confirm(shown);
            requireNoNewcomers(shown, living(Received.values(client.list(Selection.fleet(fleet)))));
        }
        return Answer.to(() -> client.destroyFleet(fleet));
    }

    private static void requireNoNewcomers(List<MachineStatus> shown, List<MachineStatus> present) {
        Map<String, String> newcomers = present.stream().collect(toMap(MachineStatus::uid, MachineStatus::name));
        shown.forEach(machine -> newcomers.remove(machine.uid()));
        if (!newcomers.isEmpty()) {
            throw new CommandException("nothing was destroyed, because the fleet has gained "
                    + Words.names(newcomers.values().stream()) + " since it was shown");
        }
    }

    private static List<MachineStatus> living(List<MachineStatus> machines) {
        return machines.stream()
                .filter(machine -> machine.phase() != Phase.DESTROYED)
                .toList();
    }

    /** Asks on standard error, which still reaches the person when the output is piped. */
    private void confirm(List<MachineStatus> machines) {
        if (machines.isEmpty()) {
            return;
        }
        Printer out = output.errors();
        List<MachineStatus> listed = machines.stream().limit(MOST_LISTED).toList();
        new StatusReport(listed, muster.surroundings().time().now()).printTable(out);
        if (listed.size() < machines.size()) {
            out.line("and " + (machines.size() - listed.size()) + " more");
        }
        out.question("Destroy " + Words.count(machines.size(), "machine") + "? This cannot be undone. [y/N]");
        String answer = readAnswer();
        if (answer.isEmpty()) {
            out.blank();
            throw new CommandException("nothing was destroyed, because there was no answer; use --yes in a script");
        }
        if (!answer.strip().matches("(?i)y|yes")) {
            throw new CommandException("nothing was destroyed");
        }
    }

    /** One line with its ending, or nothing at the end of input. */
    private String readAnswer() {
        InputStream in = muster.surroundings().input();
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
