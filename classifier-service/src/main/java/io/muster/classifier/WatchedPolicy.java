package io.muster.classifier;

import io.muster.core.files.BadInputException;
import io.muster.core.policy.PolicyFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.Consumer;

/** The operator's file, as last read without a mistake. */
final class WatchedPolicy {
    private sealed interface Look {}

    private record Absent() implements Look {}

    private record Unreadable(String cause) implements Look {}

    private record Content(ByteBuffer bytes) implements Look {}

    private final Path file;
    private final Consumer<String> news;
    private final Consumer<String> complaints;
    private Look previous;
    private Look handled = new Absent();
    private volatile PolicyFile current = PolicyFile.absent();

    /** A file that is broken from the start leaves the shipped policy in force, since failures must still be answered. */
    WatchedPolicy(Path file, Consumer<String> news, Consumer<String> complaints) {
        this.file = file;
        this.news = news;
        this.complaints = complaints;
        previous = look();
        handle(previous);
    }

    PolicyFile current() {
        return current;
    }

    /** A change counts once two looks in a row agree, so a file is not taken while it is being saved. For one thread. */
    void refresh() {
        Look look = look();
        if (look.equals(previous)) {
            handle(look);
        }
        previous = look;
    }

    private void handle(Look look) {
        if (look.equals(handled)) {
            return;
        }
        handled = look;
        if (look instanceof Content content) {
            adopt(content.bytes().array());
        } else if (look instanceof Unreadable unreadable) {
            refuse(unreadable.cause());
        } else {
            current = PolicyFile.absent();
            news.accept("The policy file " + file + " is gone, so the shipped rules and policy apply");
        }
    }

    private void adopt(byte[] bytes) {
        try {
            current = PolicyFile.parse(bytes);
            news.accept("Read the policy file " + file);
        } catch (BadInputException e) {
            refuse(String.valueOf(e.getMessage()));
        }
    }

    private void refuse(String cause) {
        complaints.accept("Keeping the last good policy. The policy file " + file + " cannot be used: " + cause);
    }

    private Look look() {
        try {
            return new Content(ByteBuffer.wrap(PolicyFile.bytes(file)));
        } catch (NoSuchFileException e) {
            return new Absent();
        } catch (IOException e) {
            return new Unreadable(e.toString());
        }
    }
}
