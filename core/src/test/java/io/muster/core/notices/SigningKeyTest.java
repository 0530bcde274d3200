package io.muster.core.notices;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.muster.core.files.BadInputException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SigningKeyTest {
    /** The signature is that of {@code printf 'msg_1.1900000000.{"text":"é"}' | openssl dgst -sha256 -hmac KEY -binary | base64}. */
    @ParameterizedTest
    @ValueSource(strings = {"a key of twenty-four chars\n", "whsec_YSBrZXkgb2YgdHdlbnR5LWZvdXIgY2hhcnM=\r\n"})
    void aPlainSecretAndItsBase64SignAlike(String file) {
        assertThat(SigningKey.parse(file.getBytes(UTF_8)).sign("msg_1", 1_900_000_000, "{\"text\":\"é\"}"))
                .isEqualTo("v1,1nGk/jvfJZ51UoizdQM/460Wqkk0cJYQ5BiKgJrCsd8=");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " \n", "whsec_", "whsec_s3cret!", "s3cret\ns3cret"})
    void aFileWithoutOneUsableSecretIsRefused(String file) {
        assertThatThrownBy(() -> SigningKey.parse(file.getBytes(UTF_8)))
                .isInstanceOf(BadInputException.class)
                .hasMessageNotContaining("s3cret");
    }
}
