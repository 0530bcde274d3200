package io.muster.request.oidc;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.request.oidc.FlowFailure.Kind;
import io.quarkus.oidc.OIDCException;
import io.quarkus.security.AuthenticationFailedException;
import io.smallrye.mutiny.TimeoutException;
import java.net.ConnectException;
import java.util.List;
import org.jose4j.jwt.consumer.InvalidJwtException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlowFailureTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"error": "invalid_grant", "error_description": "Bad code s3cret"} | NOT_VOUCHED_FOR | true  | 401
            {"error":"unauthorized_client","error_description":"s3cret"}       | ISSUER_ERROR    | false | 503
            {"error":"temporarily_unavailable"}                                | ISSUER_ERROR    | false | 503
            <html>Bad gateway for s3cret</html>                                | NO_ANSWER       | false | 503
            """)
    void onlyARefusedGrantEndsASessionAndNoAnswerIsQuoted(String answer, Kind kind, boolean ends, int status) {
        FlowFailure failure = FlowFailure.of(new AuthenticationFailedException(new OIDCException(answer)));

        assertThat(failure.kind()).isEqualTo(kind);
        assertThat(failure.isFinal()).isEqualTo(ends);
        assertThat(failure.toProblem().problem().status()).isEqualTo(status);
        assertThat(failure.reason() + failure.toProblem().problem().detail()).doesNotContain("s3cret");
    }

    @Test
    void anIssuerThatIsDownOrSlowEndsNoSession() {
        assertThat(FlowFailure.of(new AuthenticationFailedException(new ConnectException())))
                .isEqualTo(new FlowFailure(Kind.NO_ANSWER, "ConnectException"));
        assertThat(FlowFailure.of(new TimeoutException()).isFinal()).isFalse();
    }

    @Test
    void aTokenThatFailsACheckIsNotQuoted() {
        Throwable invalid = new InvalidJwtException("Invalid signature of s3cret", List.of(), null);

        assertThat(FlowFailure.of(new AuthenticationFailedException(invalid)))
                .isEqualTo(new FlowFailure(Kind.NOT_VALID, "InvalidJwtException"));
        assertThat(FlowFailure.of(new AuthenticationFailedException()).isFinal())
                .isTrue();
    }
}
