package io.muster.core.diagnosis;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.muster.core.files.Fields;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** RE2 patterns, which match in time linear in the text. */
final class Patterns {
    private static final int MAX_SIZE = 20_000;
    private static final int MAX_DEPTH = 50;
    private static final int MAX_REPEAT_DIGITS = 4;

    private Patterns() {}

    static Pattern anyCase(String pattern) {
        return Pattern.compile(pattern, Pattern.CASE_INSENSITIVE);
    }

    /** The pattern under {@code key}, or {@code otherwise} if there is none. */
    static @Nullable Pattern read(Fields fields, String key, @Nullable Pattern otherwise) {
        String text = fields.text(key);
        if (text == null) {
            return otherwise;
        }
        if (isTooLarge(text)) {
            fields.refuse(key, "`" + key + "` repeats or nests too much; use * or + in place of large counts");
            return null;
        }
        try {
            return anyCase(text);
        } catch (PatternSyntaxException e) {
            fields.refuse(key, "`" + key + "` is not a valid pattern: " + e.getDescription());
            return null;
        }
    }

    /** The first group that took part in the match, for patterns with one in each alternative. */
    static String captured(Matcher found) {
        for (int group = 1; group <= found.groupCount(); group++) {
            if (found.group(group) != null) {
                return found.group(group);
            }
        }
        return found.group();
    }

    /** The library writes counted repeats out without a bound, so a few nested ones would exhaust the heap. */
    private static boolean isTooLarge(String pattern) {
        Deque<Long> groupStarts = new ArrayDeque<>();
        long size = 0;
        long lastItem = 0;
        for (int at = 0; at < pattern.length() && size <= MAX_SIZE && groupStarts.size() <= MAX_DEPTH; at++) {
            char symbol = pattern.charAt(at);
            if (symbol == '(') {
                groupStarts.push(size);
            } else if (symbol == ')' && !groupStarts.isEmpty()) {
                lastItem = size - groupStarts.pop();
            } else if (symbol == '{') {
                size += lastItem * repeats(pattern, at + 1);
            } else {
                at = endOfItem(pattern, at);
                lastItem = 1;
                size++;
            }
        }
        return size > MAX_SIZE || groupStarts.size() > MAX_DEPTH;
    }

    /** The larger count of an {@code n,m} that starts at {@code from}. */
    private static int repeats(String pattern, int from) {
        int most = 0;
        int count = 0;
        for (int at = from; at < Math.min(pattern.length(), from + 2 * MAX_REPEAT_DIGITS + 1); at++) {
            int digit = Character.digit(pattern.charAt(at), 10);
            if (digit < 0 && pattern.charAt(at) != ',') {
                break;
            }
            count = digit < 0 ? 0 : count * 10 + digit;
            most = Math.max(most, count);
        }
        return most;
    }

    /** Brackets and braces mean nothing in an escape or a class. */
    private static int endOfItem(String pattern, int start) {
        if (pattern.charAt(start) != '[') {
            return pattern.charAt(start) == '\\' ? start + 1 : start;
        }
        int at = start + 1;
        while (at < pattern.length() && (pattern.charAt(at) != ']' || at == start + 1)) {
            at += pattern.charAt(at) == '\\' ? 2 : 1;
        }
        return at;
    }
}
