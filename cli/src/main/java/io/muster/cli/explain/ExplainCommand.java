package io.muster.cli.explain;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.muster.cli.Muster;
import io.muster.cli.Output;
import io.muster.cli.client.CommandException;
import io.muster.cli.view.ExplanationReport;
import io.muster.core.diagnosis.Paste;
import io.muster.core.files.BadInputException;
import io.muster.core.files.SettingsFiles;
import io.muster.core.policy.Explanation;
import io.muster.core.policy.PolicyFile;
import io.muster.core.spec.CloudKind;
import io.muster.core.text.Texts;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "explain",
        description = "Say what a cloud's error means and what Muster would do about it. Needs no server.",
        footerHeading = Muster.EXAMPLES,
        footer = {
            "  muster explain 'Quota exceeded for cores (HTTP 403)'",
            "  terraform apply 2>&1 | muster explain",
            "  muster explain --suggest 'Frozen: changes are closed until Monday'",
            "  muster explain --policy policy.yaml </dev/null    # only checks the file"
        })
public final class ExplainCommand implements Callable<Integer> {
    private static final int END = -1;

    @ParentCommand
    private Muster muster;

    @Parameters(paramLabel = "TEXT", description = "The error, as any tool printed it. Default: standard input.")
    private List<String> words = new ArrayList<>();

    @Option(
            names = "--cloud",
            paramLabel = "C",
            completionCandidates = CloudNames.class,
            description = "One of ${COMPLETION-CANDIDATES}. Default: worked out.")
    private @Nullable String cloud;

    @Option(names = "--account", paramLabel = "A", description = "Decide by this account's policy.")
    private @Nullable String account;

    @Option(
            names = "--policy",
            paramLabel = "FILE",
            description = "Your own rules and policy. Default: $MUSTER_POLICY_FILE, or else $MUSTER_HOME/policy.yaml.")
    private @Nullable Path policy;

    @Option(names = "--general-only", description = "Leave the clouds' own rules out, as MUSTER_GENERAL_ONLY=1 does.")
    private boolean generalOnly;

    @Option(
            names = "--jsonl",
            description = "Read lines of {cloud, operation, status, code, message}, and write a line for each.")
    private boolean lines;

    @Option(names = "--suggest", description = "Print a rule for the policy file that matches this error.")
    private boolean suggest;

    @Mixin
    private Output output;

    record Suggested(String rule) {}

    record Checked(String policyFile, boolean valid) {}

    @Override
    public Integer call() throws IOException {
        if (lines && !words.isEmpty()) {
            throw new CommandException("--jsonl reads standard input, and takes no TEXT");
        }
        if (lines && suggest) {
            throw new CommandException("--suggest takes one error, and does not go with --jsonl");
        }
        Optional<Path> path = Optional.ofNullable(policy).or(this::installedPolicy);
        PolicyFile file;
        try {
            file = path.map(ExplainCommand::read).orElseGet(PolicyFile::absent);
        } catch (BadInputException e) {
            output.errors().mistakes(path.orElseThrow().toString(), e.mistakes());
            return Muster.BAD_INPUT;
        }
        boolean general = generalOnly || variable("MUSTER_GENERAL_ONLY").equals("1");
        Explainer explainer = new Explainer(
                general ? file.rules().withoutCloudRules() : file.rules(), file.policy(), cloudKind(), account);
        if (lines) {
            answerLines(explainer);
        } else {
            answerText(explainer);
        }
        return Muster.OK;
    }

    private void answerText(Explainer explainer) throws IOException {
        String text = words.isEmpty() ? readUntil(END, input()).orElse("") : String.join(" ", words);
        if (text.isBlank() && policy != null) {
            output.words().line(policy + " is a valid policy file.");
            output.jsonIfAsked(new Checked(policy.toString(), true));
            return;
        }
        if (text.isBlank()) {
            throw new CommandException("there is no error to explain; give it as TEXT or on standard input");
        }
        if (text.length() > Paste.MAX_CHARACTERS) {
            output.errors().complaint("only the first " + Paste.MAX_CHARACTERS + " characters are read");
        }
        if (suggest) {
            printSuggestion(explainer
                    .suggestion(text)
                    .orElseThrow(
                            () -> new CommandException("the error has no code and no words that a rule could match")));
            return;
        }
        Explanation explanation = explainer.pasted(text);
        if (output.isJson()) {
            output.standard().json(explanation);
        } else {
            new ExplanationReport(explanation).print(output.standard());
        }
    }

    private void printSuggestion(String rule) {
        if (output.isJson()) {
            output.standard().json(new Suggested(rule));
        } else {
            output.standard().verbatim(rule);
        }
    }

    private void answerLines(Explainer explainer) throws IOException {
        Reader input = input();
        while (!output.standard().isClosed()) {
            Optional<String> line = readUntil('\n', input);
            if (line.isEmpty()) {
                return;
            }
            output.standard().json(explainer.line(line.get()));
        }
    }

    private Reader input() throws IOException {
        return new BufferedReader(new InputStreamReader(
                BOMInputStream.builder()
                        .setInputStream(muster.environment().input())
                        .get(),
                UTF_8));
    }

    /** Keeps one character more than can be used, to show that there were too many. Empty at the end of the input. */
    private static Optional<String> readUntil(int delimiter, Reader input) throws IOException {
        StringBuilder text = new StringBuilder();
        int next = input.read();
        if (next == END) {
            return Optional.empty();
        }
        for (; next != END && next != delimiter; next = input.read()) {
            if (text.length() <= Paste.MAX_CHARACTERS) {
                text.append((char) next);
            } else if (delimiter == END) {
                break;
            }
        }
        return Optional.of(text.toString());
    }

    /** The file that a classifier on this machine would read, if it exists. */
    private Optional<Path> installedPolicy() {
        String named = variable("MUSTER_POLICY_FILE");
        return Optional.of(named.isEmpty() ? muster.home().policyFile() : Path.of(named))
                .filter(Files::exists);
    }

    private static PolicyFile read(Path file) {
        try {
            return PolicyFile.parse(SettingsFiles.bytes(file));
        } catch (NoSuchFileException e) {
            throw new CommandException("there is no file " + file);
        } catch (IOException e) {
            throw new CommandException("cannot read " + file + ": " + e);
        }
    }

    private @Nullable CloudKind cloudKind() {
        String name = cloud;
        return name == null
                ? null
                : CloudKind.parse(name)
                        .orElseThrow(() -> new CommandException(
                                "--cloud must be one of " + CloudKind.choices() + ", not " + Texts.quoted(name)));
    }

    private String variable(String name) {
        return muster.environment().variables().getOrDefault(name, "");
    }

    static final class CloudNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return CloudKind.all().stream().map(CloudKind::id).iterator();
        }
    }
}
