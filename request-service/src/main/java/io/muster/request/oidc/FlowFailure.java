package io.muster.request.oidc;

import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.quarkus.oidc.OIDCException;
import io.quarkus.security.AuthenticationException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jose4j.jwt.consumer.InvalidJwtException;
import org.jose4j.lang.JoseException;

/**
 * Why a sign-in or a renewal has failed. It takes no message from an exception, since those can quote a token or a code.
 *
 * @param reason the issuer's OAuth error code, or else the class of the innermost exception
 */
record FlowFailure(Kind kind, String reason) {
    static final String ERROR_CODE = "[a-z_]{1,40}";

    private static final Pattern OAUTH_ERROR = Pattern.compile("\"error\"\\s*:\\s*\"(" + ERROR_CODE + ")\"");

    enum Kind {
        /** The issuer no longer takes the code or the refresh token. */
        NOT_VOUCHED_FOR,
        /** A token, or the state that came back with the visitor, did not pass Quarkus's checks. */
        NOT_VALID,
        /** The issuer has answered with an error that is not about the visitor. */
        ISSUER_ERROR,
        NO_ANSWER
    }

    static FlowFailure of(Throwable failure) {
        List<Throwable> causes = ExceptionUtils.getThrowableList(failure);
        Optional<String> code = causes.stream()
                .filter(OIDCException.class::isInstance)
                .flatMap(answer ->
                        OAUTH_ERROR.matcher(String.valueOf(answer.getMessage())).results())
                .map(match -> match.group(1))
                .findFirst();
        if (code.isPresent()) {
            return new FlowFailure(
                    code.get().equals("invalid_grant") ? Kind.NOT_VOUCHED_FOR : Kind.ISSUER_ERROR, code.get());
        }
        boolean failedCheck = causes.stream().allMatch(AuthenticationException.class::isInstance)
                || causes.stream()
                        .anyMatch(cause -> cause instanceof InvalidJwtException || cause instanceof JoseException);
        return new FlowFailure(
                failedCheck ? Kind.NOT_VALID : Kind.NO_ANSWER,
                causes.get(causes.size() - 1).getClass().getSimpleName());
    }

    /** Otherwise the same may work later. */
    boolean isFinal() {
        return kind == Kind.NOT_VOUCHED_FOR || kind == Kind.NOT_VALID;
    }

    ProblemException toProblem() {
        return switch (kind) {
            case NOT_VOUCHED_FOR ->
                Problem.Kind.UNAUTHORIZED.exception("The OIDC issuer no longer knows this sign-in. Start again.");
            case NOT_VALID ->
                Problem.Kind.UNAUTHORIZED.exception(
                        "The OIDC issuer's answer did not pass the checks. Start again, in one tab."
                                + " If that does not help, see whether its access tokens are JWTs, and its clock is right.");
            case ISSUER_ERROR ->
                Problem.Kind.UNAVAILABLE.exception("The OIDC issuer answers Muster with the error `" + reason
                        + "`. If that lasts, check `MUSTER_OIDC_CLIENT_ID` and the client's secret.");
            case NO_ANSWER -> OidcSignIn.noAnswer();
        };
    }
}
