package io.muster.core.notices;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.access.NamePatterns;
import io.muster.core.files.BadInputException;
import io.muster.core.files.Fields;
import io.muster.core.files.Mistake;
import io.muster.core.files.SettingsFiles;
import io.muster.core.spec.Names;
import io.muster.core.text.Durations;
import io.muster.core.text.Named;
import io.muster.core.text.Texts;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rules of the notify file. Two that say the same count once. */
public record NotifyFile(List<NoticeRule> rules) {
    public static final NotifyFile EMPTY = new NotifyFile(List.of());

    private static final int MOST_RULES = 100;
    private static final int MOST_KINDS = 20;
    private static final int HIGHEST_PORT = 65_535;
    private static final Pattern ADDRESS = Pattern.compile("(?i)https?:[^`]*");

    /**
     * Throws a {@link BadInputException} with all of the file's mistakes, none of which quotes an address.
     *
     * @param fingerprint gives an id for a text, from which the text cannot be guessed
     */
    public static NotifyFile parse(byte[] bytes, UnaryOperator<String> fingerprint) {
        try {
            return SettingsFiles.parse(bytes, file -> {
                Map<String, Webhook> webhooks = new HashMap<>();
                List<NoticeRule> rules = new ArrayList<>();
                file.children("notify", MOST_RULES).forEach(rule -> rules.addAll(read(rule, webhooks, fingerprint)));
                return new NotifyFile(rules.stream().distinct().toList());
            });
        } catch (BadInputException e) {
            // A missing space or comma can make the address part of a key, or of another key's value.
            throw new BadInputException(e.mistakes().stream()
                    .map(mistake -> new Mistake(
                            mistake.line(), ADDRESS.matcher(mistake.message()).replaceAll("(address)")))
                    .toList());
        }
    }

    public List<Webhook> webhooks() {
        return rules.stream().map(NoticeRule::webhook).distinct().toList();
    }

    private static List<NoticeRule> read(
            Fields rule, Map<String, Webhook> webhooks, UnaryOperator<String> fingerprint) {
        List<TroubleKind> kinds = kinds(rule);
        Duration after = requireNonNullElse(
                rule.parsed("for", "a duration with its unit, such as 0s, 90s or 30m", NotifyFile::duration),
                Duration.ZERO);
        NamePatterns fleets = fleets(rule);
        URI address = address(rule);
        String secretFile = secretFile(rule);
        rule.refuseUnknownKeys();
        if (address == null) {
            return List.of();
        }
        Webhook webhook = webhooks.computeIfAbsent(
                fingerprint.apply(address.toString()), id -> new Webhook(id, address, rule.line(), secretFile));
        if (!Objects.equals(webhook.secretFile(), secretFile)) {
            rule.refuse(
                    "secretFile",
                    "the rule on line " + webhook.line()
                            + " has the same `webhook`, so give both the same `secretFile`");
        }
        String scope = String.join(" ", webhook.id(), after.toString(), String.join(",", fleets.patterns()));
        return kinds.stream()
                .map(kind -> new NoticeRule(fingerprint.apply(scope + " " + kind.id()), kind, after, fleets, webhook))
                .toList();
    }

    private static List<TroubleKind> kinds(Fields rule) {
        String choices = Named.choices(TroubleKind.class);
        rule.require("when", "`when` is required, with some of " + choices);
        List<TroubleKind> kinds = new ArrayList<>();
        for (String word : rule.names("when", MOST_KINDS)) {
            Named.parse(TroubleKind.class, word)
                    .ifPresentOrElse(
                            kinds::add,
                            () -> rule.refuse("when", "`when` takes " + choices + ", not " + Texts.quoted(word)));
        }
        return kinds;
    }

    private static Optional<Duration> duration(String text) {
        return text.equals("0") ? Optional.of(Duration.ZERO) : Durations.parse(text);
    }

    /** Sorted, since their order means nothing and must not change the rule's id. */
    private static NamePatterns fleets(Fields rule) {
        NamePatterns fleets = NamePatterns.read(rule, "fleets", Names::isValid);
        if (rule.isEmptyList("fleets")) {
            rule.refuse("fleets", "`fleets` is empty, so the rule would tell of nothing; remove it for all fleets");
        }
        return fleets == null || fleets.isAll()
                ? NamePatterns.ALL
                : new NamePatterns(List.copyOf(new TreeSet<>(fleets.patterns())));
    }

    private static @Nullable URI address(Fields rule) {
        String text = rule.requiredText("webhook");
        Optional<URI> address = uri(text).filter(NotifyFile::canBePostedTo);
        if (address.isEmpty() && !text.isEmpty()) {
            rule.refuse(
                    "webhook",
                    "`webhook` must be an https or http address with a host, and without a user name, a password or a #");
        }
        return address.orElse(null);
    }

    private static Optional<URI> uri(String text) {
        try {
            return Optional.of(new URI(text));
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    private static boolean canBePostedTo(URI address) {
        return ("https".equalsIgnoreCase(address.getScheme()) || "http".equalsIgnoreCase(address.getScheme()))
                && address.getHost() != null
                && address.getPort() <= HIGHEST_PORT
                && address.getRawUserInfo() == null
                && address.getRawFragment() == null;
    }

    private static @Nullable String secretFile(Fields rule) {
        String name = rule.text("secretFile");
        if (name != null && name.startsWith(SigningKey.PREFIX)) {
            rule.refuse("secretFile", "`secretFile` names a file that has the secret, and is not the secret itself");
        }
        try {
            return name == null ? null : Path.of(name).toString();
        } catch (InvalidPathException e) {
            rule.refuse("secretFile", "`secretFile` has characters that a file's name cannot have here");
            return null;
        }
    }
}
