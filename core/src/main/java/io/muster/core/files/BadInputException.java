package io.muster.core.files;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** A file that cannot be used, with everything that is wrong with it. */
public final class BadInputException extends RuntimeException {
    private final transient List<Mistake> mistakes;

    public BadInputException(List<Mistake> mistakes) {
        super(mistakes.stream().map(Mistake::toString).collect(joining("; ")));
        this.mistakes = List.copyOf(mistakes);
    }

    public BadInputException(int line, String message) {
        this(List.of(new Mistake(line, message)));
    }

    public List<Mistake> mistakes() {
        return mistakes;
    }
}
