package io.muster.simulator;

import static java.util.Objects.requireNonNull;

import io.muster.simulator.cloud.Account;
import io.muster.simulator.control.CloudKind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.TreeMap;

/** The directory with the clouds' journals and the accounts file, held by one simulator at a time. */
final class DataDirectory implements AutoCloseable {
    private static final String ACCOUNTS = "accounts.yaml";

    private final Path path;
    private final FileChannel lockFile;

    private DataDirectory(Path path, FileChannel lockFile) {
        this.path = path;
        this.lockFile = lockFile;
    }

    static DataDirectory lock(Path path) {
        try {
            Files.createDirectories(path);
            FileChannel lockFile = FileChannel.open(
                    path.resolve("simulator.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (!tryLock(lockFile)) {
                lockFile.close();
                throw new IOException("another simulator is using it");
            }
            return new DataDirectory(path, lockFile);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot use the directory " + path + ": " + e.getMessage(), e);
        }
    }

    private static boolean tryLock(FileChannel file) throws IOException {
        try {
            return file.tryLock() != null;
        } catch (OverlappingFileLockException heldByThisProcess) {
            return false;
        }
    }

    Path journal(CloudKind<?, ?> kind) {
        return path.resolve(kind.name() + ".journal");
    }

    Path accountsFile() {
        return path.resolve(ACCOUNTS);
    }

    /** All accounts together, and each alone in a folder named after its cloud, for a provisioner that serves only that. */
    void writeAccounts(List<Account> accounts) {
        writeAccounts(accounts, path);
        for (Account account : accounts) {
            writeAccounts(
                    List.of(account),
                    path.resolve(requireNonNull(account.entry().get("cloud"))));
        }
    }

    private static void writeAccounts(List<Account> accounts, Path folder) {
        StringBuilder yaml = new StringBuilder("# The simulator writes this file at every start.\naccounts:\n");
        for (Account account : accounts) {
            account.files().forEach((name, text) -> replace(folder.resolve(name), text));
            yaml.append("  " + account.name() + ":\n");
            new TreeMap<>(account.entry()).forEach((key, value) -> yaml.append("    " + key + ": " + value + "\n"));
        }
        replace(folder.resolve(ACCOUNTS), yaml.toString());
    }

    /** Provisioners reread these files while they run, and must never see half of one. */
    private static void replace(Path file, String text) {
        try {
            Files.createDirectories(requireNonNull(file.getParent()));
            Path fresh = Files.writeString(file.resolveSibling(file.getFileName() + ".new"), text);
            Files.move(fresh, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write " + file + ": " + e.getMessage(), e);
        }
    }

    @Override
    public void close() throws IOException {
        lockFile.close();
    }
}
