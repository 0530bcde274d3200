package io.muster.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.muster.cli.Muster;
import io.muster.cli.client.Client;
import io.muster.cli.client.CommandException;
import io.muster.cli.client.Selection;
import io.muster.cli.client.ServerReply;
import io.muster.cli.client.Sleeper;
import io.muster.cli.view.Phrases;
import io.muster.cli.view.Printer;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.Plan;
import io.muster.core.api.PoolStatus;
import io.muster.simulator.SimulatorClient;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;

/** What scenarios share: a stack and its simulator, the real commands, and the output. */
public final class DemoContext {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final Duration PAUSE = Duration.ofMillis(200);

    /** Runs one of Muster's commands against the demo's stack, and returns its exit status. */
    public interface Commands {
        int run(List<String> arguments, String input, PrintWriter output);
    }

    private final Client client;
    private final Commands commands;
    private final SimulatorClient simulator;
    private final Sleeper time;
    private final Printer out;
    private int steps;
    private String lastInput = "";

    public DemoContext(Client client, Commands commands, SimulatorClient simulator, Sleeper time, Printer out) {
        this.client = client;
        this.commands = commands;
        this.simulator = simulator;
        this.time = time;
        this.out = out;
    }

    SimulatorClient simulator() {
        return simulator;
    }

    /** For a scenario that is played ahead of its turn. */
    DemoContext recordingTo(StringWriter transcript) {
        return new DemoContext(client, commands, simulator, time, new Printer(new PrintWriter(transcript)));
    }

    void replay(StringWriter transcript) {
        out.verbatim(transcript.toString());
    }

    void introduce(Scenario scenario) {
        steps = 0;
        out.blank();
        out.line("=== " + scenario.name() + " ===");
        out.paragraph("With other tools: " + scenario.elsewhere());
    }

    void step(String words) {
        out.blank();
        out.paragraph(++steps + ". " + words);
    }

    void show(String heading, List<List<String>> rows) {
        out.indented().line(heading);
        out.indented().indented().table(rows);
    }

    /** Shows a command and its output, and requires that it succeeds. */
    void muster(String... arguments) {
        run(List.of(arguments), "");
    }

    /** Shows the file's plan, and returns the names of the machines for which it has this action. */
    List<String> plan(String fleetFile, Plan.Action action) {
        run(List.of("plan", "-"), fleetFile);
        return client.plan(fleetFile.getBytes(UTF_8), List.of(), false).value().machines().stream()
                .filter(machine -> machine.action() == action)
                .map(Plan.Entry::name)
                .toList();
    }

    void apply(String fleetFile) {
        run(List.of("apply", "-"), fleetFile);
    }

    void applyAndWait(String fleetFile) {
        run(List.of("apply", "-", "--wait"), fleetFile);
    }

    void applyAndWaitForFailure(String fleetFile) {
        run(List.of("apply", "-", "--wait"), fleetFile, Muster.FAILED);
    }

    void destroyAndWait(String fleet) {
        muster("destroy", "--fleet", fleet, "--yes", "--wait");
    }

    List<MachineStatus> machines(String fleet) {
        return ServerReply.values(client.list(Selection.fleet(fleet)));
    }

    PoolStatus pool(String name) {
        return client.pools().find(Selection.named(List.of(name))).get(0).value();
    }

    /** Waits until the fleet's machines bear out the claim, and returns them. */
    List<MachineStatus> await(String fleet, String claim, Predicate<List<MachineStatus>> holds) {
        Instant start = time.now();
        List<MachineStatus> machines = machines(fleet);
        while (!holds.test(machines)) {
            if (time.since(start).compareTo(PATIENCE) >= 0) {
                muster("status", "--fleet", fleet);
                throw new CommandException("after " + Phrases.roughly(PATIENCE) + " it is not true that " + claim);
            }
            time.sleep(PAUSE);
            machines = machines(fleet);
        }
        out.indented().line("ok: " + claim + " (after " + Phrases.roughly(time.since(start)) + ")");
        return machines;
    }

    void letPass(Duration duration) {
        time.sleep(duration);
    }

    void check(String claim, boolean holds) {
        if (!holds) {
            throw new CommandException("it is not true that " + claim);
        }
        out.indented().line("ok: " + claim);
    }

    private void run(List<String> arguments, String input) {
        run(arguments, input, Muster.OK);
    }

    private void run(List<String> arguments, String input, int expected) {
        String command = "muster " + String.join(" ", arguments);
        String given = input.equals(lastInput) ? "  # the same file" : " <<EOF\n" + input + "EOF";
        out.indented().verbatim("$ " + command + (input.isEmpty() ? "" : given));
        lastInput = input.isEmpty() ? lastInput : input;
        StringWriter output = new StringWriter();
        int status = commands.run(arguments, input, new PrintWriter(output, true));
        out.indented().indented().verbatim(output.toString());
        if (status != expected) {
            throw new CommandException("`" + command + "` ended with status " + status);
        }
    }
}
