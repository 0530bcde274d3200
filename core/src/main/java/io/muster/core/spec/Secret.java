package io.muster.core.spec;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

/** Text that only a {@link Vault} can read. Equal texts give equal secrets, so specs compare without the key. */
public record Secret(@JsonValue String sealed) {
    /** What {@code muster get} prints for a secret. In a fleet file it stands for the one that the machine has already. */
    public static final String MASK = "(secret)";

    /** What {@link #MASK} is read as. It never reaches the log. */
    public static final Secret AS_APPLIED = new Secret(MASK);

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Secret {
        // Thousands of machines share one large user data.
        sealed = sealed.intern();
    }

    @Override
    public String toString() {
        return MASK;
    }
}
