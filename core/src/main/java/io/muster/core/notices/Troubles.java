package io.muster.core.notices;

import java.util.List;
import java.util.Set;

/**
 * What is wrong now, as status-service tells request-service.
 *
 * @param unsure the ids of troubles that may stand, though {@code groups} lacks them
 * @param cut the kinds that have more than {@link #MOST_GROUPS}, and so are not listed whole
 */
public record Troubles(List<TroubleGroup> groups, Set<String> unsure, Set<TroubleKind> cut) {
    public static final int MOST_GROUPS = 1000;

    /** Whether a trouble that is not listed is therefore not there. */
    boolean isSureOf(TroubleKind kind, String id) {
        return !cut.contains(kind) && !unsure.contains(id);
    }
}
