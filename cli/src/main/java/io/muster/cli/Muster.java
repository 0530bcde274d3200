package io.muster.cli;

import io.muster.stack.StackException;
import io.muster.stack.StackHome;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point, and the parent of every command. */
@Command(
        name = "muster",
        description = "Gets machines from clouds, and keeps going when the cloud says no.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Muster.Version.class,
        subcommands = {UpCommand.class, DownCommand.class})
public final class Muster {
    /** The exit status for bad input or no server. Status 2 is kept for machines that failed. */
    static final int BAD_INPUT = 1;

    private final Map<String, String> environment;

    private Muster(Map<String, String> environment) {
        this.environment = environment;
    }

    public static void main(String[] arguments) {
        System.exit(commandLine(System.getenv()).execute(arguments));
    }

    static CommandLine commandLine(Map<String, String> environment) {
        return new CommandLine(new Muster(environment))
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((problem, arguments) -> reportUsageError(problem))
                .setExecutionExceptionHandler(Muster::reportFailure);
    }

    StackHome home() {
        return StackHome.from(environment);
    }

    private static int reportUsageError(ParameterException problem) {
        CommandLine command = problem.getCommandLine();
        String name = command.getCommandSpec().qualifiedName();
        String message = problem.getMessage();
        if (problem instanceof UnmatchedArgumentException unmatched) {
            if (command.getParent() == null && !unmatched.isUnknownOption()) {
                message = "Unknown command: '" + unmatched.getUnmatched().get(0) + "'";
            }
            List<String> similar = unmatched.getSuggestions();
            message += similar.isEmpty() ? "" : " (did you mean '" + similar.get(0) + "'?)";
        }
        command.getErr().println("muster: " + message + "; see `" + name + " --help`");
        return BAD_INPUT;
    }

    private static int reportFailure(Exception failure, CommandLine command, ParseResult parsed) throws Exception {
        if (!(failure instanceof StackException)) {
            throw failure;
        }
        command.getErr().println("muster: " + failure.getMessage());
        return BAD_INPUT;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Muster.class.getPackage().getImplementationVersion();
            return new String[] {"muster " + Objects.requireNonNullElse(version, "(not packaged)")};
        }
    }
}
