package io.muster.cli.backup;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.muster.cli.Muster;
import io.muster.cli.Output;
import io.muster.cli.client.Client;
import io.muster.cli.client.CommandException;
import io.muster.cli.view.Phrases;
import io.muster.core.backup.BackupFile;
import io.muster.core.backup.BackupHeader;
import io.muster.stack.PrivateFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "backup",
        description = {
            "Write all that Muster knows to a file, while it runs.",
            "The key is not in it. For the stack on this machine, that goes to FILE.key."
        },
        footerHeading = Muster.EXAMPLES,
        footer = "  muster backup monday.backup")
public final class BackupCommand implements Callable<Integer> {

    @ParentCommand
    private Muster muster;

    @Parameters(paramLabel = "FILE", description = "It is replaced only by a whole backup.")
    private Path file = Path.of("");

    @Mixin
    private Output output;

    @JsonInclude(JsonInclude.Include.ALWAYS)
    record Json(String file, @Nullable String keyFile, Instant at, long records, List<String> accounts) {}

    @Override
    public Integer call() {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new CommandException(file + " is not a file");
        }
        BackupFile.Summary backup = download(muster.connect());
        BackupHeader header = backup.header();
        String keyFile = copyKey(header);
        output.jsonIfAsked(new Json(file.toString(), keyFile, header.at(), backup.records(), header.accounts()));
        output.words().line("Wrote " + Phrases.count(backup.records(), "record") + " to " + file + ".");
        output.words()
                .line(
                        keyFile != null
                                ? "Its key is in " + keyFile
                                        + ". Keep the two apart: together they give away user data and passwords."
                                : "Its key is the services' MUSTER_KEY_FILE. Keep a copy of that, apart from the backup.");
        return Muster.OK;
    }

    private BackupFile.Summary download(Client client) {
        try {
            // Only its owner can read such a file.
            Path draft = Files.createTempFile(file.toAbsolutePath().resolveSibling(""), ".muster-backup", null);
            draft.toFile().deleteOnExit();
            try {
                client.backup(draft);
                BackupFile.Summary backup = BackupFiles.verify(draft, "nothing was written, since the server's answer");
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
                return backup;
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (UncheckedIOException e) {
            throw BackupFiles.failure("write", file, requireNonNull(e.getCause()));
        } catch (IOException e) {
            throw BackupFiles.failure("write", file, e);
        }
    }

    /** Null unless this machine's home has the backup's key. */
    private @Nullable String copyKey(BackupHeader header) {
        Path own = muster.home().keyFile();
        String key = Files.isReadable(own) ? BackupFiles.readKey(own) : "";
        if (!header.isSealedWith(key)) {
            return null;
        }
        Path copy = BackupFiles.keyBeside(file);
        try {
            PrivateFiles.write(copy, key);
            return copy.toString();
        } catch (IOException e) {
            throw BackupFiles.failure("write", copy, e);
        }
    }
}
