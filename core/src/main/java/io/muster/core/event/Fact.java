package io.muster.core.event;

/** What an event says. Each service writes one of the three families, and the record's name is the event's type. */
public sealed interface Fact permits Wish, Report, Decision {
    Writer writer();
}
