package io.muster.core.spec;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names of a pool's members, and the key under which the log has the pool itself. */
public final class PoolNames {
    /** Leaves room for a hyphen and five digits. */
    public static final int MAX_LENGTH = Names.MAX_LENGTH - 6;

    public static final int HIGHEST_NUMBER = 99_999;

    /** It sorts before every machine's name, so a transaction may lock a pool first and its members afterwards. */
    private static final String KEY_PREFIX = "/pools/";

    private static final Pattern NUMBERED = Pattern.compile("(.+)-([1-9][0-9]{0,4})");

    private PoolNames() {}

    public static String key(String pool) {
        return KEY_PREFIX + pool;
    }

    public static boolean isKey(String key) {
        return key.startsWith(KEY_PREFIX) && Names.isValid(ofKey(key));
    }

    public static String ofKey(String key) {
        return key.substring(KEY_PREFIX.length());
    }

    /** The name of the pool or machine that has this journal. */
    public static String withoutKey(String name) {
        return isKey(name) ? ofKey(name) : name;
    }

    /** For a message about a journal's name, which may be either. */
    public static String describe(String name) {
        return isKey(name) ? "pool `" + ofKey(name) + "`" : "machine `" + name + "`";
    }

    public static String member(String pool, int number) {
        return pool + "-" + number;
    }

    /** The only pool that a machine of this name could be a member of. */
    public static Optional<String> poolFor(String machine) {
        return Optional.of(NUMBERED.matcher(machine)).filter(Matcher::matches).map(parts -> parts.group(1));
    }

    public static int numberOf(String member) {
        return Integer.parseInt(member.substring(member.lastIndexOf('-') + 1));
    }
}
