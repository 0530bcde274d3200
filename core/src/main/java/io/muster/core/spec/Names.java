package io.muster.core.spec;

import io.muster.core.files.Fields;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The form of machine, fleet and account names. */
public final class Names {
    public static final int MAX_LENGTH = 63;
    public static final String RULE = "a lower-case DNS label (up to 63 letters, digits and inner hyphens)";

    private static final Pattern LABEL = Pattern.compile("[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?");

    private static final Pattern ACCOUNT = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,62}");

    private Names() {}

    public static boolean isValidForAccount(String name) {
        return ACCOUNT.matcher(name).matches();
    }

    public static boolean isValid(String name) {
        return LABEL.matcher(name).matches();
    }

    static @Nullable String read(Fields fields, String key) {
        return fields.parsed(key, RULE, text -> Optional.of(text).filter(Names::isValid));
    }
}
