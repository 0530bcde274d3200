package io.muster.simulation;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.clouds.common.CloudProvider;
import io.muster.core.lifecycle.Fold;
import io.muster.engine.Engine;
import io.muster.provisioning.worker.AccountWorker;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Muster's classes loaded afresh, one of them compiled from a source with one passage changed. */
final class Mutant extends URLClassLoader {

    /** The compiler opens every jar that it is given, and most of the tests' are Kafka's and Quarkus's. */
    private static final String CLASS_PATH = Stream.of(
                    System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .filter(entry -> entry.matches(".*(target|classes|/main|muster|jspecify|jackson|commons-).*"))
            .collect(joining(File.pathSeparator));

    private Mutant(URL... path) {
        super(path, Mutant.class.getClassLoader());
    }

    /** {@code source} is relative to the checkout, and must have {@code sound} exactly once. */
    static Mutant of(Path source, String sound, String faulty, Path scratch) throws IOException {
        String text = Files.readString(Path.of("..").resolve(source));
        assertThat(text).as("the passage in which to plant the bug").containsOnlyOnce(sound);
        Path changed = Files.writeString(scratch.resolve(source.getFileName()), text.replace(sound, faulty));
        int exit = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        null,
                        null,
                        "-proc:none",
                        "-parameters",
                        "-cp",
                        CLASS_PATH,
                        "-d",
                        scratch.toString(),
                        changed.toString());
        assertThat(exit).as("the compiler's exit code").isZero();
        return new Mutant(
                scratch.toUri().toURL(),
                home(Mutant.class),
                home(AccountWorker.class),
                home(Engine.class),
                home(CloudProvider.class),
                home(Fold.class));
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith("io.muster.")) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : findClass(name);
    }

    private static URL home(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation();
    }
}
