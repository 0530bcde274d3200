package io.muster.core.api;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.muster.core.text.Named;
import io.muster.core.text.Texts;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One write, as far as it is about one fleet.
 *
 * @param fleet null for a write to an account, and for one that was refused before its fleet was known
 * @param names its machines and pools, or its account
 * @param more how many further names there were
 * @param detail why it was refused
 */
@JsonInclude(JsonInclude.Include.ALWAYS)
public record AuditEntry(
        Instant at,
        String actor,
        String action,
        @Nullable String fleet,
        List<String> names,
        int more,
        Outcome outcome,
        @Nullable String detail) {
    private static final int MOST_NAMES = 1000;
    private static final int NAMES_SHOWN = 3;
    private static final int LONGEST_DETAIL = 500;

    public enum Outcome implements Named {
        ACCEPTED,
        REFUSED
    }

    /** One page of entries. {@code next} is the cursor of the following page. */
    @JsonInclude(JsonInclude.Include.ALWAYS)
    public record Page(List<AuditEntry> entries, @Nullable String next) {}

    /** It was accepted unless there is a {@code refusal}. */
    public static AuditEntry of(
            Instant at,
            String actor,
            String action,
            @Nullable String fleet,
            List<String> names,
            @Nullable Problem refusal) {
        return new AuditEntry(
                at,
                actor,
                action,
                fleet,
                names.stream().limit(MOST_NAMES).toList(),
                Math.max(0, names.size() - MOST_NAMES),
                refusal == null ? Outcome.ACCEPTED : Outcome.REFUSED,
                refusal == null ? null : Texts.line(refusal.detail(), LONGEST_DETAIL));
    }

    /** The first few, and how many more there are. */
    public String someNames() {
        int others = Math.max(0, names.size() - NAMES_SHOWN) + more;
        return names.stream().limit(NAMES_SHOWN).collect(joining(", "))
                + (others == 0 ? "" : " and " + others + " more");
    }

    public AuditEntry withoutDetail() {
        return new AuditEntry(at, actor, action, fleet, names, more, outcome, null);
    }
}
