package io.muster.core.spec;

import java.util.Optional;

/** A number of members, or a percentage of a pool's {@code count}. */
public record Amount(int value, boolean percent) {
    /** Programs may write 2.0. */
    static final String FORM = "[0-9]{1,5}(\\.00?)?|(100|[0-9]{1,2}) ?%";

    static Optional<Amount> parse(String text) {
        return Optional.of(text)
                .filter(any -> text.matches(FORM))
                .map(any -> new Amount(Integer.parseInt(text.replaceAll("[ %.].*", "")), text.endsWith("%")));
    }

    public int roundedDown(int count) {
        return percent ? count * value / 100 : value;
    }

    public int roundedUp(int count) {
        return percent ? (count * value + 99) / 100 : value;
    }

    @Override
    public String toString() {
        return value + (percent ? "%" : "");
    }
}
