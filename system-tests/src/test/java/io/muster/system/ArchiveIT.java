package io.muster.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@OwnStack
@Tag("archive")
class ArchiveIT {
    private static final List<String> AS_NOBODY =
            List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups");

    @Test
    void anOrdinaryUserUnpacksItAnywhereAndPlaysTheDemo(@TempDir Path temporary) throws IOException {
        String top = run(
                        Map.of("MUSTER_NO_BUILD", "1"),
                        Program.CHECKOUT.resolve("muster").toString(),
                        "--version")
                .strip()
                .replace(' ', '-');
        Path folder = Files.createDirectory(temporary.resolve("my programs"));
        Path archive = Files.copy(
                Program.CHECKOUT.resolve("release/target/" + top + ".tar.gz"), temporary.resolve("archive.tar.gz"));
        for (Path path : List.of(temporary, folder, archive)) {
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwxrwxrwx"));
        }

        runAsOrdinaryUser(folder, "tar", "-xzf", archive.toString(), "-C", folder.toString());
        assertThat(folder.toFile().list()).containsExactly(top);
        assertThat(folder.resolve(top + "/README.md")).isNotEmptyFile();
        assertThat(folder.resolve(top + "/examples")).isNotEmptyDirectory();
        assertThat((int) Files.getAttribute(folder.resolve(top + "/lib/kafka/kafka-clients.jar"), "unix:nlink"))
                .as("the programs that share one copy of a jar")
                .isGreaterThan(4);

        List<String> demo =
                new ArrayList<>(List.of(folder.resolve(top + "/bin/muster").toString(), "demo"));
        if (!Boolean.getBoolean("wholeDemo")) {
            demo.add("retryable-error");
        }
        assertThat(runAsOrdinaryUser(folder, demo.toArray(String[]::new)))
                .containsPattern("retryable-error +ended as it should");
    }

    private static String runAsOrdinaryUser(Path home, String... words) {
        boolean isRoot = run(Map.of(), "id", "-u").strip().equals("0");
        return run(
                Map.of("HOME", home.toString(), "TMPDIR", home.toString()),
                Stream.concat(isRoot ? AS_NOBODY.stream() : Stream.empty(), Stream.of(words))
                        .toArray(String[]::new));
    }

    private static String run(Map<String, String> environment, String... words) {
        return Program.run(environment, "", List.of(words)).succeeded().out();
    }
}
