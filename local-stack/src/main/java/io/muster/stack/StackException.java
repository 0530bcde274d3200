package io.muster.stack;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** Why the stack cannot start or stop, in words that are fit to show as they are. */
public class StackException extends RuntimeException {
    public StackException(String message) {
        super(message);
    }

    StackException(String what, IOException cause) {
        super(what + ": " + describe(cause), cause);
    }

    @Override
    public String getMessage() {
        return Objects.requireNonNull(super.getMessage());
    }

    private static String describe(IOException cause) {
        // These three carry only a path as their message.
        if (cause instanceof AccessDeniedException) {
            return "permission denied for " + cause.getMessage();
        }
        if (cause instanceof NoSuchFileException) {
            return cause.getMessage() + " does not exist";
        }
        if (cause instanceof FileAlreadyExistsException) {
            return "the file " + cause.getMessage() + " is in the way";
        }
        return Objects.requireNonNullElse(cause.getMessage(), cause.toString());
    }
}
