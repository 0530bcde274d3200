package io.muster.core.spec;

import com.google.re2j.Matcher;
import io.muster.core.text.Spelling;
import io.muster.core.text.Texts;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** What {@code expand: true} fills in user data. */
public final class Placeholders {

    private static final Pattern ANY = Pattern.compile("\\$\\{muster\\.([^}\\s]{0,40})}");
    private static final String READY_URL = "readyUrl";
    private static final List<String> KNOWN = List.of("name", "uid", READY_URL);

    /** The longest that a {@code readyUrl} can be. */
    public static final int LONGEST_URL = 300;

    private Placeholders() {}

    /** {@code readyUrl} is asked for only if the text needs it. */
    public static String fill(String text, String name, String uid, Supplier<String> readyUrl) {
        return ANY.matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        switch (found.group(1)) {
                            case "name" -> name;
                            case "uid" -> uid;
                            case READY_URL -> readyUrl.get();
                            default -> found.group();
                        }));
    }

    static boolean occurIn(String text) {
        return ANY.matcher(text).results().anyMatch(found -> KNOWN.contains(found.group(1)));
    }

    /** What is wrong with the first that is not known. */
    static Optional<String> mistakeIn(String text) {
        return ANY.matcher(text)
                .results()
                .map(found -> found.group(1))
                .filter(name -> !KNOWN.contains(name))
                .findFirst()
                .map(name -> "`userData` has the unknown placeholder " + Texts.quoted("muster." + name)
                        + Spelling.hint(name, KNOWN));
    }

    /** By how many bytes filling them in can lengthen the text. */
    static int mostGrowth(String text) {
        return ANY.matcher(text)
                .results()
                .mapToInt(found -> found.group(1).equals(READY_URL) ? LONGEST_URL : Names.MAX_LENGTH)
                .sum();
    }
}
