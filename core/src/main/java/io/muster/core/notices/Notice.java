package io.muster.core.notices;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.muster.core.api.ErrorStatus;
import io.muster.core.text.Named;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The body of one POST to a webhook.
 *
 * @param machines how many the trouble has, or once it is resolved, the most that it had
 * @param names the first few of them
 * @param trouble the same in a firing notice and in the one that resolves it
 */
@JsonInclude(JsonInclude.Include.ALWAYS)
public record Notice(
        String text,
        TroubleKind kind,
        State state,
        int machines,
        List<String> names,
        @Nullable ErrorStatus error,
        String trouble,
        @Nullable String account,
        @Nullable String pool,
        Instant since) {

    public enum State implements Named {
        FIRING,
        RESOLVED
    }

    static Notice firing(TroubleGroup trouble, Instant since, Instant now) {
        return of(NoticeTexts.firing(trouble, since, now), State.FIRING, trouble, trouble.machines(), since);
    }

    static Notice resolved(TroubleGroup trouble, int machines, Instant since, Instant end) {
        return of(NoticeTexts.resolved(trouble, machines, since, end), State.RESOLVED, trouble, machines, since);
    }

    /** With a link to "Needs attention", unless it is resolved. Browsers reach the console at {@code consoleUrl}. */
    public Notice linkedTo(String consoleUrl) {
        String link = " " + consoleUrl.replaceFirst("(/console)?/*$", "") + "/console/attention";
        return state == State.RESOLVED
                ? this
                : new Notice(text + link, kind, state, machines, names, error, trouble, account, pool, since);
    }

    private static Notice of(String text, State state, TroubleGroup trouble, int machines, Instant since) {
        boolean ofPool = trouble.kind() == TroubleKind.BRAKED;
        return new Notice(
                text,
                trouble.kind(),
                state,
                machines,
                trouble.names(),
                trouble.error(),
                trouble.id(),
                ofPool ? null : trouble.subject(),
                ofPool ? trouble.subject() : null,
                since);
    }
}
