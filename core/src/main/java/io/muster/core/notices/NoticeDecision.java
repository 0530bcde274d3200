package io.muster.core.notices;

import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * What one rule makes of the present troubles.
 *
 * <ul>
 *   <li>A trouble fires once it has lasted for the rule's {@code for}. One that has just been found may first finish growing, so
 *       that the notice counts all of its machines.
 *   <li>It is resolved once it has been gone for {@link #GONE_FOR}, so one that comes back at once has never ended.
 *   <li>A notice for which the webhook's queue has no room is decided later.
 * </ul>
 *
 * @param episodes to be given to the next decision
 */
public record NoticeDecision(List<Episode> episodes, List<Notice> notices) {
    static final Duration STEADY_FOR = Duration.ofSeconds(3);
    static final Duration LONGEST_GROWTH = Duration.ofSeconds(30);
    static final Duration GONE_FOR = Duration.ofSeconds(10);
    static final int MOST_EPISODES = 2 * Troubles.MOST_GROUPS;

    /** {@code room} is how many notices it may give. */
    public static NoticeDecision of(NoticeRule rule, List<Episode> before, Troubles troubles, Instant now, int room) {
        Map<String, TroubleGroup> present = present(rule, troubles);
        List<Episode> episodes = new ArrayList<>();
        List<Notice> notices = new ArrayList<>();
        for (Episode episode : before) {
            TroubleGroup trouble = present.remove(episode.id());
            if (trouble != null) {
                Episode seen = episode.seen(trouble, now);
                boolean fires = seen.told() == null && isDue(rule, seen, now) && notices.size() < room;
                episodes.add(fires ? seen.told(trouble) : seen);
                if (fires) {
                    notices.add(Notice.firing(trouble, seen.since(), now));
                }
            } else if (!troubles.isSureOf(rule.kind(), episode.id())) {
                episodes.add(episode);
            } else if (episode.missingSince() == null) {
                episodes.add(episode.missing(now));
            } else if (!hasPassed(GONE_FOR, episode.missingSince(), now)
                    || (episode.told() != null && notices.size() >= room)) {
                episodes.add(episode);
            } else if (episode.told() != null) {
                notices.add(
                        Notice.resolved(episode.told(), episode.machines(), episode.since(), episode.missingSince()));
            }
        }
        present.values().stream()
                .limit(Math.max(0, MOST_EPISODES - episodes.size()))
                .forEachOrdered(trouble -> episodes.add(Episode.begin(trouble, now)));
        return new NoticeDecision(episodes, notices);
    }

    /** Each trouble by its id, made only of the rule's fleets, and in the words of the fleet that met it first. */
    private static Map<String, TroubleGroup> present(NoticeRule rule, Troubles troubles) {
        return troubles.groups().stream()
                .filter(rule::covers)
                .sorted(Comparator.comparing(TroubleGroup::since))
                .collect(toMap(TroubleGroup::id, Function.identity(), TroubleGroup::plus, LinkedHashMap::new));
    }

    private static boolean isDue(NoticeRule rule, Episode episode, Instant now) {
        return hasPassed(rule.after(), episode.since(), now)
                && (hasPassed(STEADY_FOR, episode.grewAt(), now)
                        || hasPassed(LONGEST_GROWTH, episode.firstSeen(), now));
    }

    private static boolean hasPassed(Duration time, Instant from, Instant now) {
        return !now.isBefore(from.plus(time));
    }
}
