package io.muster.status.console;

import static java.util.stream.Collectors.joining;

import io.muster.messaging.store.Database;
import io.muster.messaging.store.SqlCondition;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * What was typed into the search box. All words must match: {@code key=value} a label, and any other a part of the name,
 * hostname, instance id or an address. A label's value may have spaces, with or without quotes around it.
 */
record Search(List<String> words) {
    private static final int MAX_WORDS = 10;
    private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*\"|\\S)+");
    private static final String HAS_PART = "(strpos(name, ?) > 0 or strpos(known_as, ?) > 0)";

    static Search of(String typed) {
        return new Search(WORD.matcher(typed)
                .results()
                .map(word -> word.group().replace("\"", ""))
                .limit(MAX_WORDS)
                .toList());
    }

    SqlCondition narrow(SqlCondition all) {
        SqlCondition where = all;
        int start = 0;
        while (start < words.size()) {
            int end = start + 1;
            while (isLabel(words.get(start)) && end < words.size() && !isLabel(words.get(end))) {
                end++;
            }
            where = isLabel(words.get(start))
                    ? andLabel(where, words.subList(start, end))
                    : andPart(where, words.get(start));
            start = end;
        }
        return where;
    }

    /** Holds for the machines whose whole name, hostname, instance id or address is one of the words. */
    SqlCondition exact() {
        return SqlCondition.ALL.and(
                "(name = any (?) or string_to_array(known_as, ' ') && ?::text[])", lowerCase(), lowerCase());
    }

    /** The words, as one parameter. */
    Object lowerCase() {
        return Database.column(words, word -> word.toLowerCase(Locale.ROOT));
    }

    /** The words after a label may be more of its value, or words of their own. Any of those readings may match. */
    private static SqlCondition andLabel(SqlCondition where, List<String> labelAndRest) {
        List<SqlCondition> readings = new ArrayList<>();
        for (int split = 1; split <= labelAndRest.size(); split++) {
            SqlCondition reading =
                    SqlCondition.ALL.and("? = any (labels)", String.join(" ", labelAndRest.subList(0, split)));
            for (String word : labelAndRest.subList(split, labelAndRest.size())) {
                reading = andPart(reading, word);
            }
            readings.add(reading);
        }
        return where.and(
                readings.stream().map(SqlCondition::sql).collect(joining(" or ", "(", ")")),
                readings.stream()
                        .flatMap(reading -> reading.parameters().stream())
                        .toArray());
    }

    private static SqlCondition andPart(SqlCondition where, String word) {
        String part = word.toLowerCase(Locale.ROOT);
        return where.and(HAS_PART, part, part);
    }

    private static boolean isLabel(String word) {
        return word.contains("=");
    }
}
