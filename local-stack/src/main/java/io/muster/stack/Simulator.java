package io.muster.stack;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The simulated clouds, for a stack that was given no accounts file. */
final class Simulator implements Program {
    static final String NAME = "simulator";

    private final Path jar;
    private final ClassArchive archive;
    private final StackHome home;
    private final Ports ports;

    Simulator(Installation installation, StackHome home, Ports ports) {
        this.jar = installation.simulatorJar();
        this.home = home;
        this.ports = ports;
        this.archive = new ClassArchive(NAME, jar.toString(), installation, home);
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public StopOrder tier() {
        return StopOrder.SIMULATOR;
    }

    @Override
    public Command prepare() throws IOException {
        Files.createDirectories(home.simulator());
        return archive.java(512)
                .with("-jar", jar.toString())
                .with("--host", Ports.HOST, "--port", Integer.toString(ports.simulator()))
                .with("--dir", home.simulator().toString());
    }

    @Override
    public boolean isReady(long pid) {
        return Probes.answersOk(ports.simulatorUrl() + "/health");
    }

    @Override
    public Optional<ClassArchive> classArchive() {
        return Optional.of(archive);
    }
}
