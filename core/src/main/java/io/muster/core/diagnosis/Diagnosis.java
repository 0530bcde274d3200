package io.muster.core.diagnosis;

import io.muster.core.json.Shared;
import org.jspecify.annotations.Nullable;

/**
 * What Muster makes of an error.
 *
 * @param rule the id of the rule that matched
 * @param anotherSizeMayHelp whether a quota counts something that differs between sizes
 */
public record Diagnosis(
        Category category,
        String rule,
        String advice,
        @Nullable Limit limit,
        boolean anotherSizeMayHelp) implements Shared {

    boolean agreesWith(Diagnosis other) {
        return category == other.category;
    }

    /** With what {@code other} knows of the limit, unless this names one. */
    Diagnosis withLimitOf(Diagnosis other) {
        return limit != null ? this : new Diagnosis(category, rule, advice, other.limit, other.anotherSizeMayHelp);
    }
}
