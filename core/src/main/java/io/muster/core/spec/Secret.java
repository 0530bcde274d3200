package io.muster.core.spec;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

/** Text that only a {@link Vault} can read. Equal texts give equal secrets, so specs compare without the key. */
public record Secret(@JsonValue String sealed) {
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Secret {
        // Thousands of machines share one large user data.
        sealed = sealed.intern();
    }

    @Override
    public String toString() {
        return "(secret)";
    }
}
