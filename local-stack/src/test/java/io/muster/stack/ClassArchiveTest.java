package io.muster.stack;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassArchiveTest {
    @TempDir
    Path folder;

    @Test
    void aRunLeavesAnArchiveThatTheJvmTakesUntilAJarChanges() throws Exception {
        Installation installation = new Installation(folder.resolve("checkout"));
        StackHome home = new StackHome(folder.resolve("home"));
        home.create();
        Path jar = Files.createDirectories(folder.resolve("program")).resolve("main.jar");
        Path library = Files.createDirectories(folder.resolve("program/lib")).resolve("library.jar");
        for (Path each : List.of(jar, library)) {
            new JarOutputStream(Files.newOutputStream(each), new Manifest()).close();
        }
        ClassArchive archive = new ClassArchive("toy", jar.toString(), installation, home);

        Process first = archive.java(64).with("-cp", jar.toString(), "-version").start(home.root(), home.log("toy"));
        assertThat(first.waitFor()).isZero();
        archive.makeIfAbsent(first.pid());

        File[] made = archives(installation);
        assertThat(made).hasSize(1);
        assertThat(archive.java(64).words()).contains("-XX:SharedArchiveFile=" + made[0]);
        // With this option, an archive that cannot be used ends the JVM.
        archive.java(64)
                .with("-Xshare:on", "-cp", jar.toString(), "-version")
                .run("the second run", home.root(), home.log("toy"), "");

        Files.setLastModifiedTime(library, FileTime.fromMillis(0));
        assertThat(archive.java(64).words()).noneMatch(word -> word.contains("SharedArchiveFile"));
        archive.makeIfAbsent(first.pid());
        assertThat(archives(installation)).hasSize(1).doesNotContain(made[0]);
    }

    private static File[] archives(Installation installation) {
        return installation.classArchives().toFile().listFiles((folder, name) -> !name.equals("lock"));
    }
}
