package io.muster.messaging.runtime;

import io.muster.core.files.BadInputException;
import io.muster.core.files.SettingsFiles;
import io.muster.engine.runtime.Loop;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An operator's file, as last read without a mistake. */
public final class WatchedFile<T> {
    /**
     * What one kind of file means.
     *
     * @param name as in "the policy file"
     * @param parser throws {@link BadInputException}
     * @param ifAbsent what applies while there is no file. Null if that is a mistake.
     * @param untilRead what applies if the file is broken from the start
     */
    public record Kind<T>(
            String name,
            Function<byte[], T> parser,
            @Nullable T ifAbsent,
            T untilRead) {}

    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(1);
    private static final Duration WHILE_CHANGING = Duration.ofMillis(500);

    private sealed interface Look {}

    private record Absent() implements Look {}

    private record Unreadable(String cause) implements Look {}

    private record Content(ByteBuffer bytes) implements Look {}

    private final Path file;
    private final Kind<T> kind;
    private final Consumer<String> news;
    private final Consumer<String> complaints;
    private Look previous;
    private @Nullable Look handled;
    private volatile T current;
    private volatile @Nullable String problem;

    public WatchedFile(Path file, Kind<T> kind, Consumer<String> news, Consumer<String> complaints) {
        this.file = file;
        this.kind = kind;
        this.news = news;
        this.complaints = complaints;
        current = kind.untilRead();
        previous = look(file);
        handle(previous);
    }

    /** A thread that calls {@link #refresh}, of one file or several, as often as it should be. */
    public static Loop watcher(String name, BooleanSupplier refresh) {
        return new ThreadLoop(name, () -> refresh.getAsBoolean() ? WHILE_CHANGING : BETWEEN_LOOKS);
    }

    public T current() {
        return current;
    }

    /** Why the file as it is now is not followed. */
    public Optional<String> problem() {
        return Optional.ofNullable(problem);
    }

    /**
     * A change counts once two looks in a row agree, so a file is not taken while it is being saved. For one thread.
     *
     * @return whether a change waits for its second look
     */
    public boolean refresh() {
        Look look = look(file);
        boolean changing = !look.equals(previous);
        if (!changing) {
            handle(look);
        }
        previous = look;
        return changing;
    }

    private void handle(Look look) {
        if (look.equals(handled)) {
            return;
        }
        if (look instanceof Content content) {
            adopt(content.bytes().array());
        } else if (look instanceof Unreadable unreadable) {
            refuse(unreadable.cause());
        } else if (kind.ifAbsent() == null) {
            refuse("it does not exist");
        } else {
            current = kind.ifAbsent();
            problem = null;
            if (handled != null) {
                news.accept("The " + kind.name() + " file " + file + " is gone, so the defaults apply");
            }
        }
        handled = look;
    }

    private void adopt(byte[] bytes) {
        try {
            current = kind.parser().apply(bytes);
            problem = null;
            news.accept("Read the " + kind.name() + " file " + file);
        } catch (BadInputException e) {
            refuse(String.valueOf(e.getMessage()));
        }
    }

    private void refuse(String cause) {
        problem = cause;
        complaints.accept("The " + kind.name() + " file " + file
                + " cannot be used, so the last good one stays, if there was one: " + cause);
    }

    private static Look look(Path file) {
        try {
            return new Content(ByteBuffer.wrap(SettingsFiles.bytes(file)));
        } catch (NoSuchFileException e) {
            return new Absent();
        } catch (IOException e) {
            return new Unreadable(e.toString());
        }
    }
}
