package io.muster.cli.export;

import io.muster.core.spec.Names;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Makes valid machine names of any text, each unlike the others and unlike those in use. */
final class MachineNames {
    private MachineNames() {}

    /** Empty if the text has no letter or digit that a name could take. */
    static Optional<String> from(String text) {
        String name = Normalizer.normalize(text, Normalizer.Form.NFKD)
                .replaceAll("\\p{M}", "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "-")
                .replaceFirst("^-", "");
        return Optional.of(shortened(name, Names.MAX_LENGTH)).filter(Names::isValid);
    }

    /** One for each that is wanted, in order. A number is added where needed, and never takes a name that another wants. */
    static List<String> unique(List<String> wanted, Set<String> inUse) {
        Set<String> given = new HashSet<>(inUse);
        Set<String> reserved = Set.copyOf(wanted);
        Map<String, Integer> lastNumbers = new HashMap<>();
        List<String> names = new ArrayList<>();
        for (String wish : wanted) {
            String name = wish;
            while ((!name.equals(wish) && reserved.contains(name)) || !given.add(name)) {
                String suffix = "-" + (1 + lastNumbers.merge(wish, 1, Integer::sum));
                name = shortened(wish, Names.MAX_LENGTH - suffix.length()) + suffix;
            }
            names.add(name);
        }
        return names;
    }

    private static String shortened(String name, int length) {
        return name.substring(0, Math.min(name.length(), length)).replaceFirst("-$", "");
    }
}
