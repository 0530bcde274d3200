package io.muster.cli.client;

import java.util.Objects;

/** Why a command cannot go on, in one line that is meant for the user. */
public class CommandException extends RuntimeException {
    public CommandException(String message) {
        super(message);
    }

    @Override
    public String getMessage() {
        return Objects.requireNonNull(super.getMessage());
    }
}
