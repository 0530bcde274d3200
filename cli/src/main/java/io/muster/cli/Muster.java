package io.muster.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.muster.cli.backup.BackupCommand;
import io.muster.cli.backup.RestoreCommand;
import io.muster.cli.client.Client;
import io.muster.cli.client.CommandException;
import io.muster.cli.demo.DemoCommand;
import io.muster.cli.explain.ExplainCommand;
import io.muster.cli.export.GetCommand;
import io.muster.cli.export.ImportCommand;
import io.muster.cli.machines.ApplyCommand;
import io.muster.cli.machines.DestroyCommand;
import io.muster.cli.machines.ExtendCommand;
import io.muster.cli.machines.ForgetCommand;
import io.muster.cli.machines.HistoryCommand;
import io.muster.cli.machines.InventoryCommand;
import io.muster.cli.machines.LogsCommand;
import io.muster.cli.machines.PlanCommand;
import io.muster.cli.machines.PowerCommand;
import io.muster.cli.machines.ReadyCommand;
import io.muster.cli.machines.RetryCommand;
import io.muster.cli.machines.StatusCommand;
import io.muster.cli.operations.AccountsCommand;
import io.muster.cli.operations.AuditCommand;
import io.muster.cli.operations.HoldsCommand;
import io.muster.cli.operations.PauseCommand;
import io.muster.cli.operations.ReplayCommand;
import io.muster.cli.pools.ClaimCommand;
import io.muster.cli.pools.PoolsCommand;
import io.muster.cli.pools.RolloutCommand;
import io.muster.cli.pools.ScaleCommand;
import io.muster.cli.stack.DownCommand;
import io.muster.cli.stack.RebuildCommand;
import io.muster.cli.stack.UpCommand;
import io.muster.cli.view.Printer;
import io.muster.cli.volumes.VolumesCommand;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.ProblemException;
import io.muster.core.json.Json;
import io.muster.stack.StackException;
import io.muster.stack.StackHome;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point, and the parent of every command. */
@Command(
        name = "muster",
        description = "Gets machines from clouds, and keeps going when the cloud says no.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Muster.Version.class)
public final class Muster {
    public static final int OK = 0;

    /** The exit status for bad input or no server. */
    public static final int BAD_INPUT = 1;

    /** The exit status for machines or pools that failed, or were not at rest in time. */
    public static final int FAILED = 2;

    public static final String EXAMPLES = "%nExamples:%n";

    public static final String EXIT_STATUS = "%nExit status:%n";

    private static final List<Class<?>> COMMANDS = List.of(
            DemoCommand.class,
            UpCommand.class,
            DownCommand.class,
            RebuildCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            PlanCommand.class,
            ApplyCommand.class,
            ImportCommand.class,
            GetCommand.class,
            StatusCommand.class,
            PoolsCommand.class,
            HistoryCommand.class,
            LogsCommand.class,
            VolumesCommand.class,
            HoldsCommand.class,
            AuditCommand.class,
            AccountsCommand.class,
            InventoryCommand.class,
            RetryCommand.class,
            ReplayCommand.class,
            PowerCommand.Stop.class,
            PowerCommand.Start.class,
            PowerCommand.Reboot.class,
            ExtendCommand.class,
            ReadyCommand.class,
            ScaleCommand.class,
            RolloutCommand.class,
            ClaimCommand.class,
            ForgetCommand.class,
            DestroyCommand.class,
            PauseCommand.Pause.class,
            PauseCommand.Resume.class,
            ExplainCommand.class,
            CompletionCommand.class);

    private final Environment environment;

    @Spec
    private CommandSpec spec;

    private Muster(Environment environment) {
        this.environment = environment;
    }

    public static void main(String[] arguments) throws InterruptedException {
        // Loading picocli and loading Jackson are each about half of a short command's time, so they run side by side.
        Thread jackson = new Thread(() -> Json.MAPPER.readerFor(MachineStatus.class), "load-jackson");
        jackson.start();
        CommandLine commandLine = commandLine(Environment.system(System.getenv(), System.in), needed(arguments))
                .setOut(utf8(FileDescriptor.out))
                .setErr(utf8(FileDescriptor.err));
        // Two threads that initialise the same classes can deadlock.
        jackson.join();
        System.exit(commandLine.execute(arguments));
    }

    public static CommandLine commandLine(Environment environment) {
        return commandLine(environment, COMMANDS);
    }

    /** Only the command that is named, since describing all of them to picocli is a good part of a short one's time. */
    private static List<Class<?>> needed(String[] arguments) {
        return COMMANDS.stream()
                .filter(command -> arguments.length > 0 && command != CompletionCommand.class)
                .filter(command -> command.getAnnotation(Command.class).name().equals(arguments[0]))
                .findFirst()
                .<List<Class<?>>>map(List::of)
                .orElse(COMMANDS);
    }

    private static CommandLine commandLine(Environment environment, List<Class<?>> commands) {
        CommandLine muster = new CommandLine(new Muster(environment));
        commands.forEach(muster::addSubcommand);
        return muster.setExpandAtFiles(false)
                .registerConverter(String.class, Muster::requireDecoded)
                .setParameterExceptionHandler((problem, arguments) -> reportUsageError(problem))
                .setExecutionExceptionHandler(Muster::reportFailure);
    }

    public StackHome home() {
        return StackHome.from(environment.variables());
    }

    public Client connect() {
        return environment.connect(new Printer(spec.commandLine().getErr())::complaint);
    }

    public Environment environment() {
        return environment;
    }

    /** {@code System.out} would follow the locale, and hide that its reader has gone. */
    private static PrintWriter utf8(FileDescriptor stream) {
        return new PrintWriter(new FileOutputStream(stream), true, UTF_8);
    }

    /** The JVM decodes arguments by the locale, and leaves this character for each byte that it cannot. */
    private static String requireDecoded(String argument) {
        if (argument.contains("\uFFFD")) {
            throw new TypeConversionException("it is not text in this locale (try LC_ALL=C.UTF-8)");
        }
        return argument;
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
        new Printer(command.getErr()).complaint(message + "; see `" + name + " --help`");
        return BAD_INPUT;
    }

    private static int reportFailure(Exception failure, CommandLine command, ParseResult parsed) throws Exception {
        if (failure instanceof StackException) {
            // It may quote several lines of a log.
            new Printer(command.getErr()).verbatim("muster: " + failure.getMessage());
        } else if (failure instanceof CommandException || failure instanceof ProblemException) {
            new Printer(command.getErr()).complaint(String.valueOf(failure.getMessage()));
        } else {
            throw failure;
        }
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
