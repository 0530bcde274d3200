package io.muster.core.text;

import java.util.Objects;
import java.util.stream.Stream;

public final class Exceptions {
    /** A chain of causes can be a circle. */
    private static final int MAX_CAUSES = 10;

    private Exceptions() {}

    /** The failure and its causes, outermost first. */
    public static Stream<Throwable> chain(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(MAX_CAUSES);
    }
}
