package io.muster.core.event;

import java.util.function.Function;

/** What an event says. Each service writes one of the three families, and the record's name is the event's type. */
public sealed interface Fact permits Wish, Report, Decision {
    Writer writer();

    /** Gives it to the function for its family. */
    <R> R match(Function<Wish, R> ifWish, Function<Report, R> ifReport, Function<Decision, R> ifDecision);
}
