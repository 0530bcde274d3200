package io.muster.core.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.muster.core.Samples;
import org.junit.jupiter.api.Test;

class VaultTest {
    @Test
    void equalTextsSealAlikeAndOthersDoNot() {
        assertThat(Samples.VAULT.seal("a")).isEqualTo(Samples.VAULT.seal("a")).isNotEqualTo(Samples.VAULT.seal("b"));
    }

    @Test
    void aSecretOpensOnlyWithItsKeyAndUnchanged() {
        Secret secret = Samples.VAULT.seal("pässword");

        assertThat(Samples.VAULT.open(secret)).contains("pässword");
        assertThat(new Vault("another key that is also long enough").open(secret))
                .isEmpty();
        assertThat(Samples.VAULT.open(new Secret(secret.sealed().substring(0, 23))))
                .isEmpty();
        assertThat(Samples.VAULT.open(new Secret("v1:"))).isEmpty();
    }

    @Test
    void aShortKeyIsRefused() {
        assertThatThrownBy(() -> new Vault("short")).hasMessageContaining("32 characters");
    }
}
