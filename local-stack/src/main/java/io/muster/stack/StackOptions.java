package io.muster.stack;

import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a person chooses about a stack.
 *
 * @param port the one address, and the first of the twenty ports that the stack may use
 * @param accountsFile null to run the simulator and use its accounts
 * @param replicas how many processes of each service to run
 */
public record StackOptions(int port, @Nullable String accountsFile, int replicas) {
    public static final int DEFAULT_PORT = 8080;

    public StackOptions {
        if (port < 1 || port > Ports.HIGHEST_FIRST) {
            throw new StackException("the port must be between 1 and " + Ports.HIGHEST_FIRST + ", not " + port);
        }
        if (replicas < 1 || replicas > Ports.MOST_REPLICAS) {
            throw new StackException("a stack on one machine has 1 or 2 replicas of each service, not " + replicas);
        }
        if (accountsFile != null) {
            // Links are not resolved: the paths in the file are relative to where it appears to be.
            accountsFile = Path.of(accountsFile).toAbsolutePath().normalize().toString();
        }
    }

    public StackOptions(int port, @Nullable String accountsFile) {
        this(port, accountsFile, 1);
    }

    public static StackOptions simulated(int port) {
        return new StackOptions(port, null);
    }

    Ports ports() {
        return new Ports(port);
    }

    boolean runsSimulator() {
        return accountsFile == null;
    }

    void requireReadableAccounts() {
        if (accountsFile == null) {
            return;
        }
        Path file = Path.of(accountsFile);
        if (!Files.exists(file)) {
            throw new StackException("the accounts file " + file + " does not exist");
        }
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw new StackException("the accounts file " + file + " is not a file that can be read");
        }
    }
}
