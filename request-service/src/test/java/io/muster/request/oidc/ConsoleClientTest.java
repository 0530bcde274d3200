package io.muster.request.oidc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.muster.web.PageRequest.IssuerLink;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConsoleClientTest {
    private static final String ISSUER = "https://id.example.com/realms/staff";
    private static final String CLIENT = "muster-console";

    private record Settings(
            Optional<URI> issuer,
            Optional<String> audience,
            Optional<Path> caFile,
            String rolesClaim,
            String writerRole,
            Optional<String> readerRole,
            Optional<String> clientId,
            Optional<Path> clientSecretFile,
            Optional<String> consoleUrl,
            List<String> scopes)
            implements OidcSettings {}

    @Test
    void withoutAClientThereIsNoSignInWhateverTheConsolesAddress() {
        assertThat(client(ISSUER, "", "", "https://example.com/muster")).isEmpty();
    }

    @Test
    void theLinkIsOnTheConsolesAddressAndDropsAPageThatNoCookieCouldHold() {
        ConsoleClient client =
                client(ISSUER, CLIENT, "", "https://muster.example.com/").orElseThrow();

        assertThat(client.link("/?q=a&b"))
                .isEqualTo(new IssuerLink(
                        "id.example.com", "https://muster.example.com/console/sign-in/oidc?next=%2F%3Fq%3Da%26b"));
        assertThat(client.link("/?" + "&".repeat(1000)).address()).endsWith("/oidc");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "muster.example.com", "https://example.com/muster", "https://example.com?a"})
    void aClientNeedsTheConsolesAddress(String url) {
        assertThatIllegalStateException()
                .isThrownBy(() -> client(ISSUER, CLIENT, "", url))
                .withMessageContaining("needs MUSTER_CONSOLE_URL");
    }

    @Test
    void aSettingThatWouldHaveNoEffectStopsTheStart() {
        assertThatIllegalStateException()
                .isThrownBy(() -> client("", CLIENT, "", ""))
                .withMessageContaining("needs MUSTER_OIDC_ISSUER");
        assertThatIllegalStateException()
                .isThrownBy(() -> client(ISSUER, "", "secret", ""))
                .withMessageContaining("needs MUSTER_OIDC_CLIENT_ID");
    }

    /** An empty text stands for a variable that is not set. */
    private static Optional<ConsoleClient> client(String issuer, String id, String secretFile, String consoleUrl) {
        return ConsoleClient.of(new Settings(
                set(issuer).map(URI::create),
                Optional.of("muster"),
                Optional.empty(),
                "groups",
                "muster-writer",
                Optional.empty(),
                set(id),
                set(secretFile).map(Path::of),
                set(consoleUrl),
                List.of("profile")));
    }

    private static Optional<String> set(String value) {
        return value.isEmpty() ? Optional.empty() : Optional.of(value);
    }
}
