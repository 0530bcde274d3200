package io.muster.core.event;

import java.util.function.Function;

/** What an event says. Three families are about machines, each with a service that writes it, and one is about pools. The record's name is the event's type. */
public sealed interface Fact permits Wish, Report, Decision, PoolFact {
    Writer writer();

    /** Gives it to the function for its family. */
    <R> R match(
            Function<Wish, R> ifWish,
            Function<Report, R> ifReport,
            Function<Decision, R> ifDecision,
            Function<PoolFact, R> ifPool);
}
