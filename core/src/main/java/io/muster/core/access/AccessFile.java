package io.muster.core.access;

import static java.util.stream.Collectors.toSet;

import io.muster.core.api.Problem;
import io.muster.core.files.Fields;
import io.muster.core.files.SettingsFiles;
import io.muster.core.spec.Names;
import io.muster.core.text.Named;
import io.muster.core.text.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** The teams, and what becomes of callers who are in none. */
public record AccessFile(List<Team> teams, Others others) {
    /** Without a file, every caller may see and do all that its token allows. */
    public static final AccessFile ABSENT = new AccessFile(List.of(), Others.ALLOW);

    /** Stands for a file that has been broken since the start. */
    public static final AccessFile UNREAD = new AccessFile(List.of(), Others.UNKNOWN);

    private static final int MOST_TEAMS = 1000;

    public enum Others {
        ALLOW,
        DENY,
        UNKNOWN
    }

    private enum Choice implements Named {
        ALLOW,
        DENY
    }

    /** Throws a {@link BadInputException} with all of the file's mistakes. */
    public static AccessFile parse(byte[] bytes) {
        return SettingsFiles.parse(bytes, file -> {
            Fields teams = file.child("teams");
            Choice others = file.choice("others", Choice.class);
            // A file that was cut short must not let everybody do everything.
            if (!file.has("teams") && others == null) {
                file.refuse("teams", "`teams` is required; write `teams: {}` for none");
            }
            if (teams.keys().size() > MOST_TEAMS) {
                file.refuse("teams", "`teams` takes at most " + MOST_TEAMS + " entries");
            }
            teams.keys().stream()
                    .filter(name -> !Names.isValidForAccount(name))
                    .forEach(name -> teams.refuse(
                            name, "a team's name has up to 63 letters, digits and ._-, unlike " + Texts.quoted(name)));
            return new AccessFile(
                    teams.keys().stream()
                            .map(name -> Team.read(name, teams.child(name)))
                            .toList(),
                    others == Choice.DENY ? Others.DENY : Others.ALLOW);
        });
    }

    /** For any caller but the main token. It ends the request with a 403 if the caller may do nothing. */
    public Rights rightsOf(String caller, Set<String> groups) {
        List<Team> own = teams.stream()
                .filter(team -> team.members().contains(caller)
                        || groups.stream().anyMatch(group -> team.members().contains(Team.GROUP + group)))
                .sorted(Comparator.comparing(Team::name))
                .toList();
        if (own.isEmpty() && others != Others.ALLOW) {
            throw Problem.Kind.FORBIDDEN.exception(
                    others == Others.DENY
                            ? Texts.quoted(caller) + " is in no team, and the access file has `others: deny`."
                            : "The access file cannot be read, so only the main token is let in. The service's log says why.");
        }
        return new Rights(own);
    }

    /** A request on a topic can wait until the file is mended, so that is a 503. */
    public Rights rightsOfTopic(String topic) {
        if (others == Others.UNKNOWN) {
            throw Problem.Kind.UNAVAILABLE.exception(
                    "The access file cannot be read, so the requests on " + topic + " wait.");
        }
        Rights rights = rightsOf(Team.TOPIC + topic, Set.of());
        // What is still being read from a topic that has just left its team must not be obeyed without limits.
        if (rights.isUnlimited() && !topic.equals(Team.SHARED_TOPIC)) {
            throw Problem.Kind.FORBIDDEN.exception("Topic " + topic + " is no team's.");
        }
        return rights;
    }

    /** The request topics that teams have to themselves. */
    public Set<String> topics() {
        return teams.stream()
                .flatMap(team -> team.members().stream())
                .filter(member -> member.startsWith(Team.TOPIC))
                .map(member -> member.substring(Team.TOPIC.length()))
                .filter(topic -> !topic.equals(Team.SHARED_TOPIC))
                .collect(toSet());
    }
}
