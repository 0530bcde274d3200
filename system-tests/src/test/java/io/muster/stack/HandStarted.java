package io.muster.stack;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Servers and services that a test starts one by one, with no supervisor, in a home of their own. */
public abstract class HandStarted implements AutoCloseable {
    public final StackHome home;
    final Ports ports = new Ports(LocalStack.freePort());
    final Installation installation = Installation.current();
    private final Map<String, Process> running = new HashMap<>();

    HandStarted(Path folder) {
        home = new StackHome(folder);
    }

    /** One of the stack's spare ports, or with 0 to 3 a service's own. */
    public int port(int offset) {
        return ports.first() + offset;
    }

    public void startService(String process, String module, Map<String, String> settings) throws IOException {
        Service service = Stream.of(Service.values())
                .filter(each -> each.module().equals(module))
                .findFirst()
                .orElseThrow();
        run(
                process,
                Command.java(512)
                        .with("-jar", installation.serviceJar(service).toString())
                        .with(ServiceProgram.settings(service, home, StackOptions.simulated(ports.first())))
                        .with(settings));
    }

    public String log(String process) throws IOException {
        return Files.readString(home.log(process));
    }

    /** Only its owner may read it. */
    public Path write(String name, String text) throws IOException {
        Path file = home.root().resolve(name);
        PrivateFiles.write(file, text);
        return file;
    }

    public boolean isRunning(String name) {
        return running.get(name).isAlive();
    }

    public void stop(String name) throws InterruptedException {
        running.get(name).destroy();
        if (!running.get(name).waitFor(30, TimeUnit.SECONDS)) {
            kill(name);
        }
    }

    public void kill(String name) throws InterruptedException {
        running.get(name).destroyForcibly().waitFor(30, TimeUnit.SECONDS);
    }

    @Override
    public void close() throws IOException, InterruptedException {
        for (String name : running.keySet()) {
            kill(name);
        }
        Postgres.killLeftovers(home);
    }

    Command kafkaJvm() {
        return Command.java(512)
                .with("-Dorg.slf4j.simpleLogger.showDateTime=true", "-cp", installation.kafkaLibraries() + "/*");
    }

    void run(String name, Command command) throws IOException {
        running.put(name, command.start(home.root(), home.log(name)));
    }
}
