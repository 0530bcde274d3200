package io.muster.core.access;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.files.Fields;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Names;
import io.muster.core.text.Texts;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One team of the access file. A limit that is null is not set.
 *
 * @param members names of tokens, and those that begin with {@link #GROUP} or {@link #TOPIC}
 */
public record Team(
        String name,
        Set<String> members,
        NamePatterns fleets,
        NamePatterns accounts,
        @Nullable Integer maxMachines,
        @Nullable Integer maxPriority) {
    public static final String GROUP = "group:";
    public static final String TOPIC = "topic:";
    public static final String SHARED_TOPIC = "muster.requests";

    private static final int MOST_MEMBERS = 1000;

    private static final Pattern MEMBER = Pattern.compile(
            "(group|oidc):\\S.{0,199}|topic:muster\\.requests(\\.[\\w.-]{1,100})?|(?!token$|muster\\.)[A-Za-z0-9][\\w.@-]{0,62}");

    static Team read(String name, Fields fields) {
        List<String> members = fields.texts("members", MOST_MEMBERS);
        members.stream()
                .filter(MEMBER.asMatchPredicate().negate())
                .forEach(member -> fields.refuse("members", whyNoMember(member)));
        NamePatterns fleets = NamePatterns.read(fields, "fleets", Names::isValid);
        if (fleets == null || fleets.patterns().isEmpty()) {
            fields.refuse("fleets", "team `" + name + "` needs `fleets`, such as [" + name + ", \"" + name + "-*\"]");
        }
        Team team = new Team(
                name,
                Set.copyOf(members),
                requireNonNullElse(fleets, new NamePatterns(List.of())),
                requireNonNullElse(NamePatterns.read(fields, "accounts", Names::isValidForAccount), NamePatterns.ALL),
                fields.integer("maxMachines", 0, 100_000_000),
                fields.integer("maxPriority", -1_000_000, 1_000_000));
        fields.refuseUnknownKeys();
        return team;
    }

    /** Which of its limits the spec is beyond, as the rest of a sentence that begins with the team. */
    Optional<String> limitPassedBy(MachineSpec spec) {
        if (!accounts.contains(spec.account())) {
            return Optional.of(
                    "may not use account `" + spec.account() + "`. Its `accounts` are " + accounts.describe());
        }
        return maxPriority != null && spec.priority() > maxPriority
                ? Optional.of("may not ask for priority " + spec.priority() + ". Its `maxPriority` is " + maxPriority)
                : Optional.empty();
    }

    private static String whyNoMember(String member) {
        if (member.equals("token")) {
            return "the main token may do everything, and cannot be in a team";
        }
        return member.startsWith(TOPIC)
                ? "a team's topic must be named muster.requests.NAME, not "
                        + Texts.quoted(member.substring(TOPIC.length()))
                : Texts.quoted(member)
                        + " is no member: give a token's name, `group:NAME`, `oidc:USER` or `topic:muster.requests.NAME`";
    }
}
