package io.muster.provisioner.calls;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.text.Json;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScrubberTest {
    private static final String SECRET = "#cloud-config\npassword: \"hunter2\"";

    @Test
    void aSecretIsMaskedInEachFormWholeOrCutShort() {
        String encoded = Base64.getEncoder().encodeToString(SECRET.getBytes(UTF_8));
        String text =
                "a " + SECRET + " b " + encoded + " c " + Json.write(SECRET) + " d " + encoded.substring(0, 30) + "...";

        assertThat(Scrubber.scrub(text, List.of(SECRET)))
                .isEqualTo("a (secret) b (secret) c \"(secret)\" d (secret)...");
    }

    @Test
    void aShortSecretDoesNotShredOtherWords() {
        assertThat(Scrubber.scrub("Quota exceeded for x", List.of("x"))).isEqualTo("Quota exceeded for (secret)");
    }

    @Test
    void aFieldThatIsNamedLikeASecretIsMaskedThoughItsValueIsNotKnown() {
        String text = "Value: {'name': 'web', 'adminPass': u'a\"b', \"user_data\": \"" + "QUJD".repeat(20_000) + "\"}";

        assertThat(Scrubber.scrub(text, List.of()))
                .isEqualTo("Value: {'name': 'web', 'adminPass': u'(secret)', \"user_data\": \"(secret)\"}");
    }
}
