package io.muster.request.backup;

import io.muster.core.backup.BackupHeader;
import io.muster.core.backup.BadBackupException;
import io.muster.core.text.Texts;
import io.muster.engine.backup.Restore;
import io.muster.engine.log.LogUnavailableException;
import io.muster.messaging.kafka.RestoreTarget;
import io.muster.messaging.runtime.SecretFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.common.KafkaException;

/**
 * A program that writes a backup into an empty log. It takes Kafka's settings from the environment, as the services do.
 * Its one argument is the file, or {@code -} for standard input, or {@code --check} to see only that the log has no machines.
 */
public final class RestoreProgram {

    private RestoreProgram() {}

    public static void main(String[] arguments) throws InterruptedException {
        // Outside Quarkus nothing sets the logs up, and Kafka's client would print all of its settings.
        System.setProperty("org.jboss.logging.provider", "jdk");
        System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
        System.setProperty("slf4j.internal.verbosity", "ERROR");
        try {
            run(arguments.length == 0 ? "-" : arguments[0]);
        } catch (BadBackupException e) {
            fail("the file " + e.getMessage());
        } catch (IllegalStateException | LogUnavailableException e) {
            fail(String.valueOf(e.getMessage()));
        } catch (IOException | KafkaException e) {
            fail(ExceptionUtils.getRootCauseMessage(e));
        }
    }

    private static void run(String argument) throws IOException, InterruptedException {
        if (argument.equals("--check")) {
            try (RestoreTarget kafka = connect()) {
                requireNoEvents(kafka.prepare());
            }
        } else if (argument.equals("-")) {
            // It is read twice.
            Path copy = Files.createTempFile("muster-backup", null);
            try {
                try (OutputStream out = Files.newOutputStream(copy)) {
                    System.in.transferTo(out);
                }
                restore(copy);
            } finally {
                Files.delete(copy);
            }
        } else {
            restore(Path.of(argument));
        }
    }

    private static void restore(Path file) throws IOException, InterruptedException {
        Restore restore =
                new Restore(() -> Files.newInputStream(file), Instant.now().truncatedTo(ChronoUnit.MILLIS));
        setting("MUSTER_KEY_FILE")
                .map(keyFile -> SecretFiles.read(Path.of(keyFile), "MUSTER_KEY_FILE"))
                .filter(key -> !restore.header().isSealedWith(key))
                .ifPresent(any -> System.err.println(
                        "warning: MUSTER_KEY_FILE is not the backup's key. " + BackupHeader.WITHOUT_ITS_KEY));
        try (RestoreTarget kafka = connect()) {
            RestoreTarget.Contents contents = kafka.prepare();
            requireNoEvents(contents);
            if (contents == RestoreTarget.Contents.UNFINISHED_RESTORE) {
                throw new IllegalStateException(
                        "another restore has not ended. If it was interrupted, delete the topic muster.events and restore again");
            }
            List<String> running = kafka.runningServices();
            if (!running.isEmpty()) {
                throw new IllegalStateException("stop every service first; Kafka still has "
                        + String.join(", ", running) + ". One that was killed counts for 10 s more");
            }
            kafka.write(restore);
        }
        System.out.println("The log is restored as of " + restore.header().at() + ". Paused accounts: "
                + Texts.line(String.join(", ", restore.accounts()), 2000));
    }

    private static void requireNoEvents(RestoreTarget.Contents contents) {
        if (contents == RestoreTarget.Contents.EVENTS) {
            throw new IllegalStateException(
                    "this installation has machines, or has had some, so nothing was restored. Restore to an empty home or Kafka");
        }
    }

    private static RestoreTarget connect() {
        Optional<String> copies = setting("MUSTER_KAFKA_REPLICATION");
        if (copies.filter(text -> !text.matches("[1-9][0-9]?")).isPresent()) {
            throw new IllegalStateException("MUSTER_KAFKA_REPLICATION must be a number from 1 to 99");
        }
        return new RestoreTarget(
                setting("MUSTER_KAFKA").orElseThrow(() -> new IllegalStateException("MUSTER_KAFKA is not set")),
                setting("MUSTER_KAFKA_SETTINGS_FILE").map(Path::of),
                copies.map(Integer::valueOf));
    }

    private static Optional<String> setting(String name) {
        return Optional.ofNullable(System.getenv(name)).filter(text -> !text.isBlank());
    }

    private static void fail(String why) {
        System.err.println(Texts.line(why, 2000));
        System.exit(1);
    }
}
