package io.muster.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * A stack supervised by a process of its own, which outlives the one that asked for it. The supervisor writes how its
 * start ended to its standard output, as an outcome and a message, and then closes that pipe.
 */
public final class DetachedStack {
    private static final String READY = "ready:";
    private static final String SAME_STACK = "same stack:";
    private static final String OTHER_STACK = "other stack:";
    private static final String FAILED = "failed:";

    private DetachedStack() {}

    /** Like {@link LocalStack#start}, but the stack runs on until {@link LocalStack#down}. */
    public static StackFile start(Installation installation, StackHome home, StackOptions options)
            throws InterruptedException {
        options.requireReadableAccounts();
        home.create();
        Path log = home.log("supervisor");
        String report = launchAndListen(installation, home, options, log);
        String message = report.substring(report.indexOf(':') + 1);
        if (report.startsWith(SAME_STACK) || report.startsWith(OTHER_STACK)) {
            throw new AlreadyRunningException(message, report.startsWith(SAME_STACK));
        }
        if (report.startsWith(FAILED)) {
            throw new StackException(message);
        }
        return home.readStackFile()
                .filter(file -> report.equals(READY))
                .orElseThrow(() -> new StackException("the stack was stopped before it was ready; see " + log));
    }

    /** The supervisor's process. Its arguments are the installation, the home and the options. */
    public static void main(String[] arguments) throws InterruptedException {
        try (LocalStack stack = LocalStack.start(
                new Installation(Path.of(arguments[0])),
                new StackHome(Path.of(arguments[1])),
                new StackOptions(
                        Integer.parseInt(arguments[2]),
                        arguments[3].isEmpty() ? null : arguments[3],
                        Integer.parseInt(arguments[4])),
                DetachedStack::log)) {
            log("ready at " + stack.stackFile().url());
            report(READY);
            stack.awaitStopped();
        } catch (AlreadyRunningException e) {
            report((e.sameStack() ? SAME_STACK : OTHER_STACK) + e.getMessage());
        } catch (StackException e) {
            log(e.getMessage());
            report(FAILED + e.getMessage());
        }
    }

    private static String launchAndListen(Installation installation, StackHome home, StackOptions options, Path log)
            throws InterruptedException {
        Command command = Command.java(256)
                .with("-Xlog:disable", "-cp", absoluteClassPath(), DetachedStack.class.getName())
                .with(
                        installation.root().toAbsolutePath().toString(),
                        home.root().toString())
                .with(Integer.toString(options.port()), Objects.requireNonNullElse(options.accountsFile(), ""))
                .with(Integer.toString(options.replicas()))
                .with(ServiceProgram.passedOn(System.getenv()))
                .with(ServiceProgram.ambientIdentity(System.getenv()));
        try {
            Process supervisor = command.builder(home.root())
                    .redirectError(Redirect.appendTo(log.toFile()))
                    .start();
            // Ctrl-C while waiting calls the start off.
            Thread callOff = new Thread(supervisor::destroy);
            Runtime.getRuntime().addShutdownHook(callOff);
            String report = new String(supervisor.getInputStream().readAllBytes(), UTF_8);
            ExitHooks.remove(callOff);
            if (!report.equals(READY)) {
                Patience.await(StopOrder.totalGrace(), () -> !supervisor.isAlive());
            }
            return report;
        } catch (IOException e) {
            throw new StackException("cannot start the supervisor", e);
        }
    }

    private static String absoluteClassPath() {
        return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .collect(Collectors.joining(File.pathSeparator));
    }

    private static void report(String outcome) {
        System.out.writeBytes(outcome.getBytes(UTF_8));
        System.out.close();
    }

    private static void log(String line) {
        System.err.println(Instant.now() + " " + line);
    }
}
