package io.muster.simulator;

import static java.util.Objects.requireNonNullElse;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The simulator as a program. It needs no clean shutdown: every change is in a journal before it is answered. */
@Command(
        name = "cloud-simulator",
        description = "Simulated clouds, with faults on demand and a ledger.",
        sortOptions = false)
public final class SimulatorCommand implements Callable<Integer> {
    private static final int HIGHEST_PORT = 65_535 - 4;

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--port",
            required = true,
            paramLabel = "P",
            description = "The control API's port. The clouds take P+1 to P+4.")
    private int port;

    @Option(
            names = "--dir",
            required = true,
            paramLabel = "DIR",
            description = "Where the clouds' state and accounts.yaml go.")
    private Path directory = Path.of("");

    @Option(names = "--host", description = "The address to listen on (default: ${DEFAULT-VALUE}).")
    private String host = "127.0.0.1";

    @Option(names = "--advertise", paramLabel = "HOSTNAME", description = "The name by which clients reach this host.")
    private @Nullable String advertise;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new SimulatorCommand()).execute(args));
    }

    @Override
    public Integer call() throws InterruptedException {
        if (port < 1 || port > HIGHEST_PORT) {
            throw new ParameterException(spec.commandLine(), "--port must be from 1 to " + HIGHEST_PORT);
        }
        String advertised = requireNonNullElse(advertise, host.equals("0.0.0.0") ? "127.0.0.1" : host);
        var options = new Simulator.Options(directory, host, advertised, port, Clock.systemUTC(), new Random());
        try (Simulator simulator = Simulator.start(options)) {
            spec.commandLine()
                    .getOut()
                    .printf("Ready. Control API: %s, accounts: %s%n", simulator.controlUrl(), simulator.accountsFile());
            new CountDownLatch(1).await();
            return 0;
        } catch (UncheckedIOException | IllegalArgumentException e) {
            spec.commandLine().getErr().println(e.getMessage());
            return 1;
        }
    }
}
