package io.muster.status.console;

import java.util.regex.Pattern;

/** Makes what a guest has printed on its serial console fit for a page. */
final class TerminalText {
    private static final Pattern ESCAPES = Pattern.compile(String.join(
            "|",
            // Colours and moves of the cursor.
            "(?:\\e\\[|\\x9B)[0-?]*+[ -/]*+[@-~]",
            // Titles and links. One that is never ended stops at its line, so that it cannot hide the rest.
            "\\e[\\]PX^_][^\\a\\e\\n]*+(?:\\a|\\e\\\\)?",
            "\\e[ -/]*+[0-~]",
            // Other controls, and the marks that turn the direction of the text.
            "[\\p{Cc}\\p{Cs}\\u202A-\\u202E\\u2066-\\u2069&&[^\\t\\r\\n]]"));

    /** A line that a terminal would write over is kept, as a line of its own. */
    private static final Pattern RETURNS = Pattern.compile("\\r++\\n?");

    private TerminalText() {}

    static String plain(String printed) {
        return RETURNS.matcher(ESCAPES.matcher(printed).replaceAll("")).replaceAll("\n");
    }
}
