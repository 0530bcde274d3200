package io.muster.core.notices;

import io.muster.core.access.NamePatterns;
import java.time.Duration;

/**
 * A rule of the notify file, for one of the kinds in its {@code when}.
 *
 * @param id depends only on the other four, so that it outlasts edits elsewhere in the file
 * @param after the rule's {@code for}
 */
public record NoticeRule(String id, TroubleKind kind, Duration after, NamePatterns fleets, Webhook webhook) {
    boolean covers(TroubleGroup group) {
        return group.kind() == kind && (group.fleet() == null ? fleets.isAll() : fleets.contains(group.fleet()));
    }
}
