package io.muster.stack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogsTest {
    @TempDir
    private Path folder;

    @Test
    void aFullLogIsMovedAsideUnderItsWriter() throws IOException {
        Path small = Files.writeString(folder.resolve("postgres.log"), "little");
        try (OutputStream writer = Files.newOutputStream(folder.resolve("kafka.log"), CREATE, APPEND)) {
            writer.write(new byte[Logs.LIMIT_BYTES + 1]);
            Logs.rotate(folder);
            writer.write("afterwards".getBytes(UTF_8));
        }
        assertThat(folder.resolve("kafka.log")).hasContent("afterwards");
        assertThat(folder.resolve("kafka.log.1")).hasSize(Logs.LIMIT_BYTES + 1);
        assertThat(small).hasContent("little");
    }

    @Test
    void theUsefulLinesAreOfTheLastRunWithoutFramesOrControlCharacters() throws IOException {
        String earlier = "an earlier run\n";
        Path log = Files.writeString(folder.resolve("a.log"), earlier + """
                \033[31mERROR\033[0m Failed to start\007

                \tat io.muster.Main.run(Main.java:1)
                Caused by: no accounts
                \t... 12 more
                """);
        assertThat(Logs.lastUsefulLines(log, earlier.length()))
                .containsExactly("ERROR Failed to start", "Caused by: no accounts");
    }
}
