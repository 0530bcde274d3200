package io.muster.stack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Plays a service or the simulator. It answers every request with its environment, dies at once if its home has a file
 * NAME.broken, and notes in the file "stops" what it could still reach when it was told to stop.
 */
public final class StandIn {
    private StandIn() {}

    /** An installation with the real Kafka and PostgreSQL, and stand-ins for the rest. */
    static Installation install(Path root) throws IOException {
        Installation real = Installation.current();
        try (Stream<Path> kafka = Files.list(real.kafkaLibraries())) {
            for (Path jar :
                    Stream.concat(kafka, Stream.of(real.postgresBinaries())).toList()) {
                Path copy = root.resolve(real.root().relativize(jar));
                Files.createDirectories(copy.getParent());
                Files.copy(jar, copy);
            }
        }
        for (Service service : Service.values()) {
            writeJar(root.resolve(service.module() + "/target/quarkus-app/quarkus-run.jar"));
        }
        writeJar(root.resolve("cloud-simulator/target/cloud-simulator.jar"));
        return new Installation(root);
    }

    public static void main(String[] arguments) throws IOException {
        List<String> words = List.of(arguments);
        String name = words.isEmpty() ? System.getenv("MUSTER_DB_USER") : "simulator";
        if (Files.exists(Path.of(name + ".broken"))) {
            throw new IllegalStateException(name + " was told to fail");
        }
        String port = words.isEmpty() ? System.getenv("MUSTER_PORT") : words.get(words.indexOf("--port") + 1);
        if (!words.isEmpty()) {
            Files.writeString(Path.of(words.get(words.indexOf("--dir") + 1), "accounts.yaml"), "accounts: {}");
        } else if (name.equals("provisioner")) {
            System.out.println("read " + Files.readString(Path.of(System.getenv("MUSTER_ACCOUNTS_FILE"))));
            Runtime.getRuntime().addShutdownHook(new Thread(() -> noteStop(Integer.parseInt(port))));
        }
        serve(Integer.parseInt(port));
    }

    private static void serve(int port) throws IOException {
        byte[] environment = System.getenv().entrySet().stream()
                .map(Object::toString)
                .collect(Collectors.joining("\n"))
                .getBytes(UTF_8);
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        server.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, environment.length);
            exchange.getResponseBody().write(environment);
            exchange.close();
        });
        server.start();
    }

    private static void noteStop(int ownPort) {
        String note = "simulator=%s kafka=%s postgres=%s\n"
                .formatted(
                        accepts(ownPort + 8),
                        accepts(URI.create("//" + System.getenv("MUSTER_KAFKA")).getPort()),
                        accepts(URI.create(System.getenv("MUSTER_DB_URL").substring("jdbc:".length()))
                                .getPort()));
        try {
            Files.writeString(Path.of("stops"), note, CREATE, APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean accepts(int port) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException e) {
            return false;
        }
    }

    private static void writeJar(Path jar) throws IOException {
        Manifest manifest = new Manifest();
        Attributes attributes = manifest.getMainAttributes();
        attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        attributes.put(Attributes.Name.MAIN_CLASS, StandIn.class.getName());
        attributes.put(
                Attributes.Name.CLASS_PATH,
                StandIn.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toString());
        Files.createDirectories(jar.getParent());
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    }
}
