package io.muster.request.notices;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.spec.Vault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NotifySettingsTest {
    private final Path folder;

    NotifySettingsTest(@TempDir Path folder) {
        this.folder = folder;
    }

    private NotifySettings settings(boolean mayBeAbsent) {
        return new NotifySettings(folder.resolve("notify.yaml"), mayBeAbsent, new Vault("k".repeat(32)));
    }

    private void write(NotifySettings settings, String file, String text) throws IOException {
        Files.writeString(folder.resolve(file), text);
        settings.refresh();
        settings.refresh();
    }

    @Test
    void aMissingFileIsBrokenUnlessItMayBeAbsent() {
        assertThat(settings(false).isBroken()).isTrue();
        assertThat(settings(true).isBroken()).isFalse();
    }

    @Test
    void aWebhookWaitsForItsSecretAndABrokenFileKeepsTheLastGoodOne() throws IOException {
        NotifySettings settings = settings(true);

        write(settings, "notify.yaml", "notify: [{when: held, webhook: 'https://chat.example/a', secretFile: secret}]");
        assertThat(settings.isBroken()).isTrue();
        assertThat(settings.rules()).hasSize(1);
        assertThat(settings.destinations()).isEmpty();

        write(settings, "secret", "a secret");
        assertThat(settings.isBroken()).isFalse();

        write(settings, "notify.yaml", "notify: [{when: held}]");
        assertThat(settings.isBroken()).isTrue();
        assertThat(settings.destinations())
                .singleElement()
                .extracting(Destination::key)
                .isNotNull();
    }
}
