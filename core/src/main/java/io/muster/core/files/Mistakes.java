package io.muster.core.files;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Collects a file's mistakes, so that its author hears of all of them at once. */
public final class Mistakes {
    private static final int MOST_REPORTED = 100;

    private final Set<Mistake> found = new LinkedHashSet<>();

    public void add(int line, String message) {
        if (!isFull()) {
            found.add(new Mistake(line, message));
        }
    }

    /** Whether looking for more would be wasted. */
    public boolean isFull() {
        return found.size() > MOST_REPORTED;
    }

    /** In the order of their lines. */
    public List<Mistake> all() {
        List<Mistake> all = new ArrayList<>(found);
        all.sort(Comparator.comparingInt(Mistake::line));
        if (isFull()) {
            all.set(
                    MOST_REPORTED,
                    new Mistake(
                            all.get(MOST_REPORTED).line(),
                            "there are more mistakes; only " + MOST_REPORTED + " are reported at a time"));
        }
        return all;
    }

    public void throwIfAny() {
        if (!found.isEmpty()) {
            throw new BadInputException(all());
        }
    }
}
