package io.muster.core.text;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Set;

/** Collects a file's mistakes, so that its author hears of all of them at once. */
public final class Mistakes {
    private static final int MOST_REPORTED = 100;

    private final Set<Mistake> found = new LinkedHashSet<>();

    public void add(int line, String message) {
        if (found.size() < MOST_REPORTED) {
            found.add(new Mistake(line, message));
        }
    }

    public void throwIfAny() {
        if (!found.isEmpty()) {
            throw new BadInputException(found.stream()
                    .sorted(Comparator.comparingInt(Mistake::line))
                    .toList());
        }
    }
}
