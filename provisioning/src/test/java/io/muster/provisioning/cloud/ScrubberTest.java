package io.muster.provisioning.cloud;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Operation;
import io.muster.core.json.Json;
import java.net.URLEncoder;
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
    void oneLineOrTheEndOfASecretIsMaskedToo() {
        String script = "#!/bin/sh\nset -e\nexport API_KEY=sk_9f8e7d6c5b4a\n  echo   done > /tmp/x\n";
        String encoded = Base64.getEncoder().encodeToString(script.getBytes(UTF_8));

        assertThat(Scrubber.scrub("line 3: `export API_KEY=sk_9f8e7d6c5b4a` failed", List.of(script)))
                .isEqualTo("line 3: `(secret)` failed");
        assertThat(Scrubber.scrub("..." + encoded.substring(21), List.of(script)))
                .isEqualTo("...(secret)");
        assertThat(Scrubber.scrub("x=" + URLEncoder.encode(script, UTF_8), List.of(script)))
                .isEqualTo("x=(secret)");
    }

    @Test
    void anErrorThatIsAlreadyOnOneLineIsMaskedInItsCausesToo() {
        CloudError echo = new CloudError(
                Operation.CREATE,
                400,
                "Bad",
                "No " + SECRET,
                List.of(new CloudError.Detail("Inner", SECRET + "!")),
                null,
                "r1");

        CloudError clean = Scrubber.scrub(echo, List.of(SECRET));

        assertThat(clean)
                .isEqualTo(new CloudError(
                        Operation.CREATE,
                        400,
                        "Bad",
                        "No (secret)",
                        List.of(new CloudError.Detail("Inner", "(secret)!")),
                        null,
                        "r1"));
        assertThat(Scrubber.scrub(clean, List.of(SECRET))).isEqualTo(clean);
    }

    @Test
    void aPhraseThatAScriptHappensToShareStaysForTheRulesToFind() {
        String error = "Size large is not available in zone 1";

        assertThat(Scrubber.scrub(error, List.of("#!/bin/sh\necho 'jq is not available in the image'")))
                .isEqualTo(error);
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
