package io.muster.core.wishes;

import io.muster.core.api.Problem;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Order;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a write expects of its one machine, as HTTP's {@code If-Match} and {@code If-None-Match} say it. A machine's tag is its
 * revision in quotes. One that is destroyed or forgotten, or is going to be, matches nothing.
 */
public record Precondition(
        @Nullable String ifMatch, @Nullable String ifNoneMatch) {

    public static final Precondition NONE = new Precondition(null, null);

    private static final Pattern FORM =
            Pattern.compile("\\s*(\\*|(W/)?\"[^\"]{0,64}\"(\\s*,\\s*(W/)?\"[^\"]{0,64}\"){0,31})\\s*");

    public Precondition {
        if (Stream.of(ifMatch, ifNoneMatch)
                .anyMatch(header -> header != null && !FORM.matcher(header).matches())) {
            throw Problem.Kind.BAD_REQUEST.exception(
                    "`If-Match` and `If-None-Match` take `*`, or a revision in quotes, such as \"3\".");
        }
    }

    public static String tagOf(int revision) {
        return "\"" + revision + "\"";
    }

    public void check(Journal journal) {
        if (equals(NONE)) {
            return;
        }
        Order order = Optional.ofNullable(journal.expected().machine())
                .map(Machine::latestOrder)
                .filter(latest -> !latest.ends())
                .orElse(null);
        if ((ifMatch != null && !matches(ifMatch, order)) || (ifNoneMatch != null && matches(ifNoneMatch, order))) {
            throw Problem.Kind.PRECONDITION_FAILED.exception((order == null
                            ? "There is no machine named `" + journal.name() + "`"
                            : "Machine `" + journal.name() + "` is at revision " + order.revision())
                    + ". Nothing was changed.");
        }
    }

    private static boolean matches(String header, @Nullable Order order) {
        return order != null && (header.strip().equals("*") || header.contains(tagOf(order.revision())));
    }
}
