package io.muster.core.notices;

import io.muster.core.text.Durations;
import io.muster.core.text.Texts;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.apache.commons.lang3.StringUtils;

/** A notice's {@code text}, which is one line for a chat. */
final class NoticeTexts {
    private static final int LONGEST_QUOTE = 500;

    /** With these a text can mention people, make a link, or end the code span that it stands in. Each gets a look-alike. */
    private static final String ACTIVE = "`\\<>&@[]*~|";

    private static final String LOOK_ALIKES = "'∖‹›＆＠［］∗∼∣";

    private NoticeTexts() {}

    static String firing(TroubleGroup trouble, Instant since, Instant now) {
        String length = length(since, now);
        String what = switch (trouble.kind()) {
            case HELD ->
                machinesOf(trouble, trouble.machines()) + (trouble.machines() == 1 ? " has" : " have")
                        + " been held for " + length;
            case FAILED -> machinesOf(trouble, trouble.machines()) + " failed " + length + " ago";
            case BRAKED -> "Pool " + quoted(trouble.subject()) + " has been braked for " + length;
            case ACCOUNT_FAILING -> "Account " + quoted(trouble.subject()) + " has been failing for " + length;
        };
        return what + ": " + quoted(trouble.summary()) + "." + names(trouble)
                + (trouble.error() == null
                        ? ""
                        : " The error: " + quoted(trouble.error().message()));
    }

    /** It does not say that all is well, since a trouble also ends when its machines are destroyed. */
    static String resolved(TroubleGroup trouble, int machines, Instant since, Instant end) {
        String what = switch (trouble.kind()) {
            case HELD -> "the hold of " + machinesOf(trouble, machines) + ", " + quoted(trouble.summary());
            case FAILED -> "the failure of " + machinesOf(trouble, machines) + ", " + quoted(trouble.summary());
            case BRAKED -> "the brake on pool " + quoted(trouble.subject());
            case ACCOUNT_FAILING -> "the failure of account " + quoted(trouble.subject());
        };
        return "Resolved after " + length(since, end) + ": " + what + ".";
    }

    private static String machinesOf(TroubleGroup trouble, int machines) {
        return machines + (machines == 1 ? " machine" : " machines") + " of account " + quoted(trouble.subject());
    }

    private static String names(TroubleGroup trouble) {
        int more = trouble.machines() - trouble.names().size();
        return trouble.names().isEmpty()
                ? ""
                : " Affected: " + quoted(String.join(", ", trouble.names()))
                        + (more > 0 ? " and " + more + " more." : ".");
    }

    private static String length(Instant from, Instant to) {
        Duration time = Duration.between(from, to);
        return Durations.format(time.truncatedTo(time.toMinutes() > 0 ? ChronoUnit.MINUTES : ChronoUnit.SECONDS));
    }

    /** As a code span, in which chats format nothing. Some still turn an address into a link there, so those are broken up too. */
    private static String quoted(String text) {
        String inert = StringUtils.replaceChars(Texts.line(text, LONGEST_QUOTE), ACTIVE, LOOK_ALIKES);
        return "`" + inert.replace("://", "∶//") + "`";
    }
}
