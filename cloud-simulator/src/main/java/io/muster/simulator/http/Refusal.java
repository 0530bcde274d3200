package io.muster.simulator.http;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A request that is turned down. Each API puts it in its own error format. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int status;
    private final @Nullable String code;

    public Refusal(int status, String message) {
        this(status, null, message);
    }

    public Refusal(int status, @Nullable String code, String message) {
        super(message, null, false, false);
        this.status = status;
        this.code = code;
    }

    public int status() {
        return status;
    }

    /** The error's name, in APIs that name their errors. */
    public Optional<String> code() {
        return Optional.ofNullable(code);
    }

    public String reason() {
        return requireNonNull(getMessage());
    }
}
