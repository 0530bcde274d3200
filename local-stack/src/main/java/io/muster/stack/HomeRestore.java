package io.muster.stack;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Restores a backup to a home that has no machines, whether or not its stack runs. After an interruption it can be run again. */
public record HomeRestore(Installation installation, StackHome home, StackOptions options, Consumer<String> steps) {

    /** Those of the stack that runs in the home. */
    public static Optional<StackOptions> runningOptions(StackHome home) {
        return ProcessList.ofLiveSupervisor(home).map(ProcessList::options);
    }

    /**
     * Returns once the stack is ready, and leaves it running.
     *
     * @param key null to keep the home's
     */
    public StackFile run(Path file, @Nullable String key) throws InterruptedException {
        options.requireReadableAccounts();
        Optional<StackOptions> running = runningOptions(home);
        if (running.isPresent()) {
            // A stack that is in use must not be stopped only to be refused.
            RestoreProcess.forStack(installation, running.get()).requireNoMachines();
            steps.accept("Stopping the stack");
            LocalStack.down(home);
        }
        RestoreProcess process = RestoreProcess.forStack(installation, options);
        if (Files.exists(home.kafka().resolve("data"))) {
            steps.accept("Checking that the home has no machines");
            LocalStack kafka = LocalStack.startKafkaAlone(installation, home, options);
            try (kafka) {
                process.requireNoMachines();
            }
        }
        clear(key);
        steps.accept("Writing the log");
        LocalStack kafka = LocalStack.startKafkaAlone(installation, home, options);
        try (kafka) {
            String unused = process.restore(file);
        }
        steps.accept("Starting the stack");
        return DetachedStack.start(installation, home, options);
    }

    /** Databases and a key are kept under another name, since they may be all that is left of a log that was lost. */
    private void clear(@Nullable String key) throws InterruptedException {
        home.create();
        try (HomeLock lock = new HomeLock(home)) {
            lock.acquireUnlessRunning(options);
            boolean unused = lock.stopOrphans();
            setAside(home.postgresData());
            PrivateFiles.deleteTree(home.kafka().resolve("data"));
            if (key != null
                    && !(Files.exists(home.keyFile())
                            && Files.readString(home.keyFile()).strip().equals(key))) {
                setAside(home.keyFile());
                PrivateFiles.write(home.keyFile(), key);
            }
        } catch (IOException e) {
            throw new StackException("cannot make room for the backup", e);
        }
    }

    private void setAside(Path path) throws IOException {
        if (Files.exists(path)) {
            Path kept = path.resolveSibling(
                    path.getFileName() + ".before-restore-" + Instant.now().getEpochSecond());
            steps.accept("Moving " + path + " to " + kept.getFileName());
            Files.move(path, kept);
        }
    }
}
