package io.muster.web;

import io.muster.core.api.AccountStatus;
import io.muster.core.api.AuditEntry;
import io.muster.core.api.ConsoleOutput;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A visitor's request for a page of the console, as request-service passes it on to status-service. It adds what only it
 * may read: sessions, accounts, dead letters, serial consoles and the audit.
 *
 * @param form the fields that were posted
 * @param viewer null before sign-in
 * @param issuer only for the sign-in page, and only where OIDC sign-in is set up
 */
public record PageRequest(
        String path,
        Map<String, List<String>> query,
        Map<String, String> form,
        @Nullable Viewer viewer,
        List<AccountStatus> accounts,
        @Nullable Notice notice,
        @Nullable Letters letters,
        @Nullable ConsoleOutput serialConsole,
        AuditEntry.@Nullable Page audit,
        @Nullable IssuerLink issuer) {
    public static final String SIGN_IN = "/console/sign-in";

    /** Stands for the page that has only a notice. No visitor can ask for it, since their paths begin with a slash. */
    public static final String NOTICE = "notice";

    /** As {@link #NOTICE}, for the page that shows {@code serialConsole}. */
    public static final String SERIAL_CONSOLE = "serial-console";

    /** {@code csrf} goes into every form. It is null for a visitor without a session, who can send none. */
    public record Viewer(
            String name, boolean mayWrite, @Nullable String csrf, boolean inTeam) {}

    /** Where a sign-in at the OIDC issuer with this host name starts. */
    public record IssuerLink(String host, String address) {}

    public record Notice(boolean good, String title, String detail) {}

    /** The latest of {@code total} dead letters, newest first. */
    public record Letters(int total, List<Letter> latest) {}

    /** A dead letter without its content, which may hold secrets. */
    public record Letter(long offset, Instant at, String reason, boolean request, int bytes) {}

    public static PageRequest signIn(String next, @Nullable Notice notice, @Nullable IssuerLink issuer) {
        return new PageRequest(
                SIGN_IN, Map.of("next", List.of(next)), Map.of(), null, List.of(), notice, null, null, null, issuer);
    }

    public static PageRequest notice(@Nullable Viewer viewer, Notice notice) {
        return new PageRequest(NOTICE, Map.of(), Map.of(), viewer, List.of(), notice, null, null, null, null);
    }

    public static PageRequest serialConsole(Viewer viewer, List<AccountStatus> accounts, ConsoleOutput output) {
        return new PageRequest(SERIAL_CONSOLE, Map.of(), Map.of(), viewer, accounts, null, null, output, null, null);
    }

    /** Empty if it is absent. */
    public String field(String name) {
        return form.getOrDefault(name, "");
    }
}
