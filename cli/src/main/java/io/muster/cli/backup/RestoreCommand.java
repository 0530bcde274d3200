package io.muster.cli.backup;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.muster.cli.Muster;
import io.muster.cli.Output;
import io.muster.cli.client.Client;
import io.muster.cli.client.CommandException;
import io.muster.cli.wait.Goal;
import io.muster.cli.wait.Wait;
import io.muster.cli.wait.WaitOptions;
import io.muster.cli.wait.WriteResult;
import io.muster.core.api.Problem;
import io.muster.core.backup.BackupFile;
import io.muster.core.backup.BackupHeader;
import io.muster.stack.HomeRestore;
import io.muster.stack.Installation;
import io.muster.stack.RestoreProcess;
import io.muster.stack.StackFile;
import io.muster.stack.StackOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "restore",
        description = {
            "Restore a backup to a home that has no machines, and show what differs from the clouds.",
            "The stack is left running, with its accounts paused. Stop the former installation first."
        },
        footerHeading = Muster.EXAMPLES,
        footer = {
            "  muster restore monday.backup --accounts accounts.yaml",
            "  muster restore monday.backup --kafka broker:9092",
            "  muster restore --report",
            "  muster restore --adopt --wait"
        })
public final class RestoreCommand implements Callable<Integer> {

    @ParentCommand
    private Muster muster;

    @Parameters(paramLabel = "FILE", arity = "0..1", description = "What `muster backup` wrote.")
    private @Nullable Path file;

    @Option(names = "--key", paramLabel = "FILE", description = "The backup's key (default FILE.key).")
    private @Nullable Path keyFile;

    @Option(names = "--port", paramLabel = "N", description = "As for `up`. A stack that runs keeps its own.")
    private @Nullable Integer port;

    @Option(names = "--accounts", paramLabel = "FILE", description = "As for `up`. A stack that runs keeps its own.")
    private @Nullable String accountsFile;

    @Option(
            names = "--kafka",
            paramLabel = "HOST:PORT",
            description = "Restore to your own Kafka, while no service runs.")
    private @Nullable String kafka;

    @Option(names = "--report", description = "Only show what differs from the clouds.")
    private boolean report;

    @Option(names = "--adopt", description = "Make all the adoptions that the report suggests.")
    private boolean adopt;

    @Mixin
    private WaitOptions waiting;

    @Mixin
    private Output output;

    /** With {@code --kafka} no service runs yet, so there is no {@code url} and no {@code report}. */
    @JsonInclude(JsonInclude.Include.ALWAYS)
    record Json(
            Instant backupAt,
            long records,
            @Nullable Boolean keyMatches,
            @Nullable String url,
            @Nullable RestoreReport report) {}

    @Override
    public Integer call() throws InterruptedException {
        requireOneTask();
        if (file != null) {
            BackupFile.Summary backup = BackupFiles.verify(file, file.toString());
            output.jsonIfAsked(kafka != null ? toKafka(file, backup, kafka) : toHome(file, backup));
            return Muster.OK;
        }
        Client client = muster.connect();
        RestoreReport differences = compare(client);
        if (adopt) {
            return adoptAll(client, differences);
        }
        output.jsonIfAsked(differences);
        new ReportPrinter(output.words()).print(differences);
        return differences.unchecked().isEmpty() ? Muster.OK : Muster.FAILED;
    }

    private void requireOneTask() {
        if (Stream.of(file != null, report, adopt).filter(Boolean::booleanValue).count() != 1) {
            throw new CommandException("give one of FILE, --report and --adopt");
        }
        if (file == null && (keyFile != null || kafka != null)) {
            throw new CommandException("--key and --kafka go only with FILE");
        }
        if ((file == null || kafka != null) && (port != null || accountsFile != null)) {
            throw new CommandException("--port and --accounts go only with a restore to this machine's home");
        }
        if (waiting.isWanted() && !adopt) {
            throw new CommandException("--wait goes only with --adopt");
        }
    }

    private Json toKafka(Path source, BackupFile.Summary backup, String servers) throws InterruptedException {
        String key = givenKey(source);
        Boolean matches = key == null ? null : backup.header().isSealedWith(key);
        if (!Objects.equals(matches, true)) {
            warnOfKey(key);
        }
        output.words()
                .verbatim(RestoreProcess.forKafka(Installation.current(), servers, variables())
                        .restore(source));
        output.words()
                .line(
                        "Start the services on empty databases, with the backup's key as MUSTER_KEY_FILE. Then run `muster restore --report`.");
        return new Json(backup.header().at(), backup.records(), matches, null, null);
    }

    private Json toHome(Path source, BackupFile.Summary backup) throws InterruptedException {
        if (Stream.of("MUSTER_URL", "MUSTER_TOKEN")
                .anyMatch(name -> !variables().getOrDefault(name, "").isBlank())) {
            throw new CommandException(
                    "a restore does not go through MUSTER_URL; unset that and MUSTER_TOKEN to restore to this machine's home, or give --kafka");
        }
        BackupHeader header = backup.header();
        String given = givenKey(source);
        Path ownFile = muster.home().keyFile();
        String key = Stream.of(given, Files.exists(ownFile) ? BackupFiles.readKey(ownFile) : null)
                .filter(each -> each != null && header.isSealedWith(each))
                .findFirst()
                .orElse(null);
        if (key == null) {
            warnOfKey(given);
            output.errors().line("If you find it, put it in " + ownFile + " and start the stack again.");
        }
        StackOptions options = options();
        StackFile stack = new HomeRestore(
                        Installation.current(),
                        muster.home(),
                        options,
                        step -> output.words().line(step + "..."))
                .run(source, key);
        output.words()
                .line("Muster is restored as of " + header.at() + ", and runs at " + stack.url()
                        + " until `muster down`.");
        if (options.accountsFile() == null) {
            output.errors()
                    .warning(
                            "this stack runs its own simulated clouds. For those that the backup knows, run `muster down`"
                                    + " and `muster up --accounts FILE`. Another home's simulator has that file as simulator/accounts.yaml.");
        }
        RestoreReport differences = compare(muster.connect());
        new ReportPrinter(output.words()).print(differences);
        return new Json(header.at(), backup.records(), key != null, stack.url(), differences);
    }

    private StackOptions options() {
        StackOptions former = HomeRestore.runningOptions(muster.home())
                .orElseGet(() -> StackOptions.simulated(StackOptions.DEFAULT_PORT));
        return new StackOptions(
                port != null ? port : former.port(),
                accountsFile != null ? accountsFile : former.accountsFile(),
                former.replicas());
    }

    private @Nullable String givenKey(Path source) {
        Path named = keyFile != null ? keyFile : BackupFiles.keyBeside(source);
        return keyFile != null || Files.exists(named) ? BackupFiles.readKey(named) : null;
    }

    private void warnOfKey(@Nullable String given) {
        output.errors()
                .warning((given == null
                                ? "the backup's key was not given. "
                                : "the key that was given is not the backup's key. ")
                        + BackupHeader.WITHOUT_ITS_KEY);
    }

    private int adoptAll(Client client, RestoreReport differences) {
        Map<String, RestoreReport.Adoption> byName = differences.adoptions().stream()
                .collect(Collectors.toMap(RestoreReport.Adoption::machine, adoption -> adoption));
        WriteResult answer = WriteResult.toEach(
                        differences.adoptions().stream()
                                .map(RestoreReport.Adoption::machine)
                                .toList(),
                        name -> {
                            RestoreReport.Adoption adoption = Objects.requireNonNull(byName.get(name));
                            return client.adopt(name, adoption.uid(), adoption.instanceId());
                        })
                .and(differences.unchecked().stream()
                        .map(account -> Problem.Kind.UNAVAILABLE.problem(account.describe()))
                        .toList());
        answer.print(output, "Adopting for", "Nothing was adopted.");
        return waiting.isWanted()
                ? new Wait(client, muster.environment().time(), output).follow(answer, Goal.RETRIED, waiting.timeout())
                : answer.finish(output);
    }

    private RestoreReport compare(Client client) {
        return new Comparison(client, muster.environment().time().now()).report();
    }

    private Map<String, String> variables() {
        return muster.environment().variables();
    }
}
