package io.muster.stack;

import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where the jars are. Nothing else in Java knows the layout of a built checkout. */
public record Installation(Path root) {
    /** The checkout that this class was loaded from. */
    public static Installation current() {
        Path code = codeLocation();
        for (Path folder = code; folder != null; folder = folder.getParent()) {
            if (Files.isRegularFile(folder.resolve("local-stack/pom.xml"))) {
                return new Installation(folder);
            }
        }
        throw new StackException(code + " is not inside a checkout of Muster");
    }

    Path serviceJar(Service service) {
        return built(service.module() + "/target/quarkus-app/quarkus-run.jar");
    }

    Path simulatorJar() {
        return built("cloud-simulator/target/cloud-simulator.jar");
    }

    Path kafkaLibraries() {
        return built("local-stack/target/kafka");
    }

    Path postgresBinaries() {
        return built("local-stack/target/postgres/binaries.jar");
    }

    private Path built(String name) {
        Path path = root.resolve(name);
        if (!Files.exists(path)) {
            throw new StackException(path + " is missing; build it with `./mvnw package`");
        }
        return path;
    }

    private static Path codeLocation() {
        try {
            return Path.of(Installation.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
