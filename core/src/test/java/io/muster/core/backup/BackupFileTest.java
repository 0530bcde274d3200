package io.muster.core.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class BackupFileTest {
    private static final BackupHeader HEADER = new BackupHeader(Instant.EPOCH, "ours", List.of("lab"), "f00d");
    private static final BackupRecord RECORD = new BackupRecord(
            "muster.events", 3, Instant.EPOCH, "web", "{\"a\": \"\u00e9\\n\"}\n", Map.of("ce_id", "web/1"));
    private static final int GZIP_HEADER = 10;

    private final List<BackupRecord> read = new ArrayList<>();

    @Test
    void givesBackWhatWasWritten() throws IOException {
        assertThat(read(whole())).isEqualTo(new BackupFile.Summary(HEADER, 2));
        assertThat(read).containsExactly(RECORD, RECORD);
    }

    @Test
    void refusesAFileThatIsCutOrChangedAnywhere() throws IOException {
        byte[] whole = whole();
        for (int at = 0; at < whole.length; at++) {
            byte[] cut = Arrays.copyOf(whole, at);
            assertThatThrownBy(() -> read(cut)).isInstanceOf(BadBackupException.class);
            if (at >= GZIP_HEADER) {
                byte[] changed = whole.clone();
                changed[at] = (byte) ~changed[at];
                assertThatThrownBy(() -> read(changed)).isInstanceOf(BadBackupException.class);
            }
        }
    }

    @Test
    void refusesSoundGzipThatIsNoWholeBackupOfThisFormat() throws IOException {
        String text = new String(new GZIPInputStream(new ByteArrayInputStream(whole())).readAllBytes(), UTF_8);
        Map.of(
                        text.replace("{\"total\":2}", ""),
                        "is cut short or damaged",
                        text.replaceFirst("\\{\"record.*\n", ""),
                        "is cut short or damaged",
                        text + text,
                        "is cut short or damaged",
                        text.replace("\"musterBackup\":1", "\"musterBackup\":2"),
                        "later release",
                        "{}",
                        "is not a backup")
                .forEach((changed, why) ->
                        assertThatThrownBy(() -> read(zipped(changed))).hasMessageContaining(why));
    }

    private BackupFile.Summary read(byte[] file) throws IOException {
        return BackupFile.read(new ByteArrayInputStream(file), read::add);
    }

    private static byte[] whole() throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        BackupFile.Writer writer = new BackupFile.Writer(file, HEADER);
        writer.add(RECORD);
        writer.add(RECORD);
        writer.finish();
        return file.toByteArray();
    }

    private static byte[] zipped(String text) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(file)) {
            out.write(text.getBytes(UTF_8));
        }
        return file.toByteArray();
    }
}
