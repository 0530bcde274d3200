package io.muster.stack;

import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where the jars are, in a built checkout or in the release archive. Nothing else in Java knows either layout. */
public record Installation(Path root) {
    private static final String CLI_JAR = "muster-cli.jar";

    /** A folder or file of the build, and its place in a release. */
    private record Part(String inCheckout, String inRelease) {
        static final Part CLI = new Part("cli/target/" + CLI_JAR, "lib/cli/" + CLI_JAR);
        static final Part CLI_LIBRARIES = new Part("cli/target/lib", "lib/cli/lib");
        static final Part SIMULATOR =
                new Part("cloud-simulator/target/cloud-simulator.jar", "lib/simulator/cloud-simulator.jar");
        static final Part SIMULATOR_LIBRARIES = new Part("cloud-simulator/target/lib", "lib/simulator/lib");
        static final Part KAFKA = new Part("local-stack/target/kafka", "lib/kafka");
        static final Part POSTGRES = new Part("local-stack/target/postgres/binaries.jar", "lib/postgres/binaries.jar");

        static Part of(Service service) {
            return new Part(service.module() + "/target/quarkus-app", "lib/" + service.module());
        }
    }

    /** The one that this class was loaded from. */
    public static Installation current() {
        Path code = codeLocation();
        for (Path folder = code; folder != null; folder = folder.getParent()) {
            Installation installation = new Installation(folder);
            if (installation.isRelease() || Files.isRegularFile(folder.resolve("local-stack/pom.xml"))) {
                return installation;
            }
        }
        throw new StackException(code + " is not inside a checkout or a release of Muster");
    }

    /** The files and folders that a release needs to run, by their place in it. */
    public Map<String, Path> programs() {
        return Stream.concat(
                        Stream.of(
                                Part.CLI,
                                Part.CLI_LIBRARIES,
                                Part.SIMULATOR,
                                Part.SIMULATOR_LIBRARIES,
                                Part.KAFKA,
                                Part.POSTGRES),
                        Stream.of(Service.values()).map(Part::of))
                .collect(Collectors.toMap(Part::inRelease, this::find));
    }

    Path serviceJar(Service service) {
        return existing(place(Part.of(service)).resolve("quarkus-run.jar"));
    }

    Path simulatorJar() {
        return find(Part.SIMULATOR);
    }

    Path kafkaLibraries() {
        return find(Part.KAFKA);
    }

    Path postgresBinaries() {
        return find(Part.POSTGRES);
    }

    Path classArchives() {
        return root.resolve(isRelease() ? "cache" : "target/class-archives");
    }

    private boolean isRelease() {
        return Files.isRegularFile(root.resolve(Part.CLI.inRelease()));
    }

    private Path find(Part part) {
        return existing(place(part));
    }

    private Path place(Part part) {
        return root.resolve(isRelease() ? part.inRelease() : part.inCheckout());
    }

    private Path existing(Path path) {
        if (!Files.exists(path)) {
            throw new StackException(path + " is missing; "
                    + (isRelease() ? "unpack the archive again" : "build it with `./mvnw package`"));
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
