package io.muster.core.diagnosis;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.muster.core.json.Shared;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What Muster makes of an error.
 *
 * @param rule the id of the rule that matched
 * @param anotherSizeMayHelp whether a quota counts something that differs between sizes
 * @param weak whether the category is a guess: a catch-all's, a bare status's or nobody's
 * @param settlesWithin how long the cloud may give this error about something that has just been made
 * @param evidence what, besides the error's words, decided what is done about it
 */
public record Diagnosis(
        Category category,
        String rule,
        String advice,
        @Nullable Limit limit,
        boolean anotherSizeMayHelp,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean weak,
        @Nullable Duration settlesWithin,
        @Nullable String evidence)
        implements Shared {

    /** In the advice on every lost instance, whatever reason its cloud gives. Status has no other sign of one. */
    public static final String LOST_INSTANCE = "Muster deletes nothing, and takes the instance back if it shows again.";

    public Diagnosis(Category category, String rule, String advice, @Nullable Limit limit, boolean anotherSizeMayHelp) {
        this(category, rule, advice, limit, anotherSizeMayHelp, false, null, null);
    }

    /** Whether lookups and usage figures could change what is done about it. */
    public boolean wantsChecks() {
        return switch (category) {
            case MISSING -> true;
            case INVALID, PERMISSION, UNKNOWN -> weak;
            case TRANSIENT, THROTTLED, CONFLICT, CAPACITY, QUOTA, CREDENTIALS -> false;
        };
    }

    public Diagnosis withAdvice(String other) {
        return new Diagnosis(category, rule, other, limit, anotherSizeMayHelp, weak, settlesWithin, evidence);
    }

    public Diagnosis withEvidence(String found) {
        return new Diagnosis(category, rule, advice, limit, anotherSizeMayHelp, weak, settlesWithin, found);
    }

    boolean agreesWith(Diagnosis other) {
        return category == other.category;
    }

    /** This diagnosis of a catch-all, with what a rule that agrees knows besides. */
    Diagnosis confirmedBy(Diagnosis other) {
        Diagnosis limited = limit != null ? this : other;
        return new Diagnosis(
                category,
                rule,
                advice,
                limited.limit,
                limited.anotherSizeMayHelp,
                other.weak,
                other.settlesWithin,
                null);
    }
}
