package io.muster.core.text;

import java.util.regex.Pattern;

/** Makes other people's text safe to pass on. */
public final class Texts {
    private static final Pattern BREAKS_AND_CONTROLS =
            Pattern.compile("[\\s\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]+");

    private Texts() {}

    /** With a full stop, unless it is empty or ends as a sentence does. */
    public static String sentence(String text) {
        return text.isEmpty() || ".?!".contains(text.substring(text.length() - 1)) ? text : text + ".";
    }

    /** One line of at most {@code limit} characters, with nothing that a terminal, header or log would obey. */
    public static String line(String text, int limit) {
        String line = BREAKS_AND_CONTROLS.matcher(text).replaceAll(" ").strip();
        if (line.length() <= limit) {
            return line;
        }
        int end = Character.isHighSurrogate(line.charAt(limit - 2)) ? limit - 2 : limit - 1;
        return line.substring(0, end) + "…";
    }

    /** Without the spaces around it, including the no-break and zero-width ones that come with pasted text. */
    public static String trimmed(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (start < end && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    /** Whether it has no line break, control character or half of a character. */
    public static boolean isOneLine(String text) {
        return text.codePoints()
                .map(Character::getType)
                .noneMatch(type -> type == Character.CONTROL
                        || type == Character.SURROGATE
                        || type == Character.LINE_SEPARATOR
                        || type == Character.PARAGRAPH_SEPARATOR);
    }

    public static String quoted(String text) {
        return "`" + line(text, 80) + "`";
    }

    private static boolean isSpace(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || Character.getType(c) == Character.FORMAT;
    }
}
