package io.muster.core.text;

import java.util.regex.Pattern;

/** Makes other people's text safe to pass on. */
public final class Texts {
    private static final Pattern BREAKS_AND_CONTROLS =
            Pattern.compile("[\\s\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]+");

    private Texts() {}

    /** One line of at most {@code limit} characters, with nothing that a terminal, header or log would obey. */
    public static String line(String text, int limit) {
        String line = BREAKS_AND_CONTROLS.matcher(text).replaceAll(" ").strip();
        if (line.length() <= limit) {
            return line;
        }
        int end = Character.isHighSurrogate(line.charAt(limit - 2)) ? limit - 2 : limit - 1;
        return line.substring(0, end) + "…";
    }

    public static String quoted(String text) {
        return "`" + line(text, 80) + "`";
    }
}
