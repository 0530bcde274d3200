package io.muster.clouds.openstack;

import io.muster.provisioning.cloud.Job;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How an attempt's resources show whose they are. Filters may be ignored or blind to case, so results are checked. */
record Marks(String installation, String token) {
    static final String INSTALLATION = "muster-installation";
    static final String TOKEN = "muster-token";

    static Marks of(Job job) {
        return new Marks(job.installation(), job.token());
    }

    static String installationTag(String installation) {
        return INSTALLATION + ":" + installation;
    }

    static String tokenTag(String token) {
        return TOKEN + ":" + token;
    }

    /** Empty if the tags name no token, or more than one. */
    static String tokenIn(List<String> tags) {
        List<String> tokens = tokensIn(tags);
        return tokens.size() == 1 ? tokens.get(0) : "";
    }

    static List<String> tokensIn(List<String> tags) {
        return valuesAfter(tokenTag(""), tags);
    }

    /** Several are given together, so that the server counts as no single installation's own. */
    static @Nullable String installationIn(List<String> tags) {
        List<String> installations = valuesAfter(installationTag(""), tags);
        return installations.isEmpty() ? null : String.join(", ", installations);
    }

    /** Whether it is a mark of any attempt of any installation. */
    static boolean isMark(String tag) {
        return tag.startsWith(installationTag("")) || tag.startsWith(tokenTag(""));
    }

    private static List<String> valuesAfter(String prefix, List<String> tags) {
        return tags.stream()
                .filter(tag -> tag.startsWith(prefix))
                .map(tag -> tag.substring(prefix.length()))
                .toList();
    }

    /** For a server. */
    List<String> tags() {
        return List.of(installationTag(installation), tokenTag(token));
    }

    /** For a port or floating IP, which cannot be tagged as it is created. */
    String description() {
        return String.join(" ", tags());
    }

    /** For a volume. */
    Map<String, String> metadata() {
        return Map.of(INSTALLATION, installation, TOKEN, token);
    }
}
