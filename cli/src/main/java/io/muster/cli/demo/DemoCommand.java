package io.muster.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.muster.cli.Environment;
import io.muster.cli.Muster;
import io.muster.cli.Output;
import io.muster.cli.client.CommandException;
import io.muster.cli.view.Printer;
import io.muster.simulator.SimulatorClient;
import io.muster.stack.Installation;
import io.muster.stack.LocalStack;
import io.muster.stack.StackException;
import io.muster.stack.StackHome;
import io.muster.stack.StackOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "demo",
        description = {
            "Play the failures that Muster exists for, on a simulated cloud.",
            "It starts a stack of its own on free loopback ports, and removes it afterwards."
        },
        footerHeading = Muster.EXAMPLES,
        footer = {"  muster demo", "  muster demo quota-403"})
public final class DemoCommand implements Callable<Integer> {
    /** The shipped policy's decisions, with shorter waits. EC2's quota keeps its interval, since each probe of it is a launch. */
    private static final String POLICY = """
            accounts:
              sim-openstack:
                missing: {firstDelay: 100ms}
                quota: {probeInterval: 2s, maxProbeInterval: 2s}
            """;

    @ParentCommand
    private Muster muster;

    @Parameters(
            paramLabel = "NAME",
            completionCandidates = Names.class,
            description = "Only these, of: ${COMPLETION-CANDIDATES}.")
    private List<String> names = new ArrayList<>();

    @Mixin
    private Output output;

    record Json(boolean passed, List<Demo.Result> scenarios) {}

    @Override
    public Integer call() {
        Demo demo = Demo.of(names);
        try (TemporaryHome temporary = TemporaryHome.create()) {
            try {
                List<Demo.Result> results = play(demo, temporary.home());
                return temporary.isExiting() ? Muster.FAILED : report(results, temporary);
            } catch (StackException failure) {
                if (temporary.isExiting()) {
                    return Muster.FAILED;
                }
                throw new StackException(failure.getMessage() + "\nThe logs are kept in " + temporary.keepLogs());
            } catch (InterruptedException e) {
                // Ctrl-C during the start, which the stack has already remarked on.
                return Muster.FAILED;
            }
        }
    }

    /** The demo's commands see the given environment and no other, so they cannot reach the user's own stack. */
    public static DemoContext context(Environment own, SimulatorClient simulator, Printer out) {
        DemoContext.Commands commands = (arguments, input, writer) -> Muster.commandLine(
                        own.with(own.variables(), new ByteArrayInputStream(input.getBytes(UTF_8))))
                .setOut(writer)
                .setErr(writer)
                .execute(arguments.toArray(String[]::new));
        return new DemoContext(own.connect(out::line), commands, simulator, own.time(), out);
    }

    private List<Demo.Result> play(Demo demo, StackHome home) throws InterruptedException {
        Printer out = output.words();
        out.line("Starting Kafka, PostgreSQL, Muster's four services and a simulated cloud...");
        shortenWaits(home);
        StackOptions options = StackOptions.simulated(LocalStack.freePort());
        try (LocalStack stack = LocalStack.start(Installation.current(), home, options, output.errors()::complaint)) {
            out.line("Muster is ready at " + stack.stackFile().url());
            out.line("To save time, its policy retries and probes OpenStack sooner than the shipped one does.");
            Environment own = muster.environment()
                    .with(
                            Map.of("MUSTER_HOME", home.root().toString()),
                            muster.environment().input());
            URI simulator = URI.create(requireNonNull(stack.stackFile().simulator()));
            return demo.play(context(own, new SimulatorClient(simulator), out));
        }
    }

    private static void shortenWaits(StackHome home) {
        try {
            Files.writeString(home.policyFile(), POLICY);
        } catch (IOException e) {
            throw new CommandException("cannot write " + home.policyFile() + ": " + e);
        }
    }

    private int report(List<Demo.Result> results, TemporaryHome temporary) {
        Printer out = output.words();
        out.blank();
        out.table(results.stream()
                .map(result ->
                        List.of(result.name(), result.passed() ? "ended as it should" : "FAILED: " + result.failure()))
                .toList());
        boolean passed = results.stream().allMatch(Demo.Result::passed);
        if (!passed) {
            output.errors().complaint("the demo failed; its logs are kept in " + temporary.keepLogs());
        }
        output.jsonIfAsked(new Json(passed, results));
        return passed ? Muster.OK : Muster.FAILED;
    }

    static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Demo.names().iterator();
        }
    }
}
