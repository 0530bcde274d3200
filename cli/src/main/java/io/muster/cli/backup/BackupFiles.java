package io.muster.cli.backup;

import io.muster.cli.client.CommandException;
import io.muster.core.backup.BackupFile;
import io.muster.core.backup.BadBackupException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A backup and its key on this machine's disk. */
final class BackupFiles {

    private static final int LONGEST_KEY = 64 * 1024;

    private BackupFiles() {}

    static Path keyBeside(Path backup) {
        return backup.resolveSibling(backup.getFileName() + ".key");
    }

    /** Reads all of it. {@code name} is what a complaint calls it. */
    static BackupFile.Summary verify(Path file, String name) {
        try {
            return BackupFile.read(Files.newInputStream(file), record -> {});
        } catch (BadBackupException e) {
            throw new CommandException(name + " " + e.getMessage());
        } catch (IOException e) {
            throw failure("read", file, e);
        }
    }

    static String readKey(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(LONGEST_KEY), StandardCharsets.UTF_8).strip();
        } catch (IOException e) {
            throw failure("read", file, e);
        }
    }

    static CommandException failure(String verb, Path file, IOException cause) {
        String why = cause instanceof NoSuchFileException
                ? "no such file or folder"
                : cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage();
        return new CommandException("cannot " + verb + " " + file + ": " + why);
    }
}
