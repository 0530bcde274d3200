package io.muster.stack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * The classes that a Java program loads, in the form that the JVM maps into memory (class data sharing). That spares a start the work of loading them.
 * A run without an archive lists its classes, and the archive is then made from that list, once for each JDK and build.
 */
final class ClassArchive {
    private static final int DEEPEST_JAR = 3;

    private final String name;
    private final String classPath;
    private final Path folder;
    private final StackHome home;

    /** The {@code classPath} is one jar, or a folder's {@code *}. The jars that it leads to lie beside or below it. */
    ClassArchive(String name, String classPath, Installation installation, StackHome home) {
        this.name = name;
        this.classPath = classPath;
        this.folder = installation.classArchives();
        this.home = home;
    }

    /** As {@link Command#java}. The JVM passes over an archive that it cannot use. */
    Command java(int heapMegabytes) throws IOException {
        Path file = file();
        // Moving the archive to a random address, or checking its sum, would read all of it.
        Command java = Command.java(heapMegabytes)
                .with("-Xlog:cds*=off", "-XX:ArchiveRelocationMode=0", "-XX:-VerifySharedSpaces");
        return java.with(
                Files.exists(file)
                        ? "-XX:SharedArchiveFile=" + file
                        : "-XX:DumpLoadedClassList=" + home.root().relativize(listOf("%p")));
    }

    /** From what that process has loaded so far. Stacks that share a build take turns, so that only one does the work. */
    void makeIfAbsent(long pid) throws IOException, InterruptedException {
        if (!Files.exists(listOf("pid" + pid))) {
            return;
        }
        Files.createDirectories(folder);
        try (FileChannel turn = FileChannel.open(folder.resolve("lock"), CREATE, WRITE)) {
            turn.lock();
            Path file = file();
            if (!Files.exists(file)) {
                make(file, pid);
            }
        }
    }

    private void make(Path file, long pid) throws IOException, InterruptedException {
        Path draft = folder.resolve(name + "-draft-" + pid);
        Command.java(512)
                .with(
                        "-Xshare:dump",
                        "-Xlog:cds*=off",
                        "-XX:SharedClassListFile=" + listOf("pid" + pid),
                        "-XX:SharedArchiveFile=" + draft,
                        "-cp",
                        classPath)
                .run("archiving its classes", home.root(), home.log("supervisor"), "");
        Files.move(draft, file, ATOMIC_MOVE);
        removeAllBut(file);
    }

    private Path listOf(String process) {
        return home.classLists().resolve(process);
    }

    private Path file() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of(classPath).getParent(), DEEPEST_JAR)) {
            String jars = files.map(Path::toFile)
                    .filter(file -> file.getName().endsWith(".jar"))
                    .sorted()
                    .map(jar -> jar + " " + jar.length() + " " + jar.lastModified())
                    .collect(joining("\n"));
            String build = System.getProperty("java.home") + Runtime.version() + jars;
            return folder.resolve(name + "-" + UUID.nameUUIDFromBytes(build.getBytes(UTF_8)) + ".jsa");
        }
    }

    private void removeAllBut(Path file) throws IOException {
        try (DirectoryStream<Path> all = Files.newDirectoryStream(folder, name + "-*")) {
            for (Path other : all) {
                if (!other.equals(file)) {
                    Files.deleteIfExists(other);
                }
            }
        }
    }
}
