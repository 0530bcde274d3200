package io.muster.web.console;

import io.muster.core.api.AccountStatus;
import io.muster.core.api.Problem;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a page shows and status-service does not know itself.
 *
 * @param viewer null before sign-in
 */
public record Visit(
        @Nullable Viewer viewer,
        List<AccountStatus> accounts,
        @Nullable Notice notice,
        @Nullable Letters letters,
        @Nullable Pasted pasted) {

    /** {@code csrf} goes into every form. It is null for a visitor without a session, who can send none. */
    public record Viewer(
            String name, boolean mayWrite, @Nullable String csrf) {}

    public record Notice(boolean good, String title, String detail) {
        public static Notice of(Problem problem) {
            return new Notice(false, problem.title(), problem.detail());
        }
    }

    /** The latest of {@code total} dead letters, newest first. */
    public record Letters(int total, List<Letter> latest) {}

    /** A dead letter, less its content, which may hold secrets. */
    public record Letter(long offset, Instant at, String reason, boolean request, int bytes) {}

    /** An error to explain. {@code account} is empty if it came from none in particular. */
    public record Pasted(String text, String account) {}

    public static Visit of(@Nullable Viewer viewer, List<AccountStatus> accounts) {
        return new Visit(viewer, accounts, null, null, null);
    }

    public Visit with(Notice shown) {
        return new Visit(viewer, accounts, shown, letters, pasted);
    }

    public Visit with(Letters shown) {
        return new Visit(viewer, accounts, notice, shown, pasted);
    }

    public Visit with(Pasted shown) {
        return new Visit(viewer, accounts, notice, letters, shown);
    }
}
