package io.muster.core.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

public final class Spelling {
    private static final LevenshteinDistance DISTANCE = new LevenshteinDistance(2);

    private Spelling() {}

    /** The end of a message about an unknown word: the likely meant one, or failing that, all that are known. */
    public static String hint(String typed, Collection<String> known) {
        List<String> sorted = known.stream().sorted().toList();
        return sorted.stream()
                .filter(each -> distance(typed, each) >= 0)
                .min(Comparator.comparingInt(each -> distance(typed, each)))
                .map(nearest -> "; did you mean `" + nearest + "`?")
                .orElseGet(() -> sorted.isEmpty() ? "" : "; known are " + Texts.line(String.join(", ", sorted), 400));
    }

    private static int distance(String typed, String known) {
        return DISTANCE.apply(bare(typed), bare(known));
    }

    private static String bare(String word) {
        return word.toLowerCase(Locale.ROOT).replace("_", "").replace("-", "");
    }
}
