package io.muster.stack;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Optional;

/** One KRaft node that is both broker and controller. */
final class Kafka implements Program {
    private static final String SETTINGS = """
            # Written at every start.
            process.roles=broker,controller
            node.id=1
            listeners=PLAINTEXT://%1$s,CONTROLLER://%2$s
            advertised.listeners=PLAINTEXT://%1$s
            controller.listener.names=CONTROLLER
            controller.quorum.voters=1@%2$s
            log.dirs=kafka/data
            auto.create.topics.enable=false
            message.max.bytes=16777216
            # With no replica to fall back on, a write is safe only once it is on the disk.
            log.flush.interval.messages=1
            offsets.topic.replication.factor=1
            offsets.topic.num.partitions=1
            transaction.state.log.replication.factor=1
            transaction.state.log.min.isr=1
            share.coordinator.state.topic.replication.factor=1
            share.coordinator.state.topic.min.isr=1
            # After a crash the broker may register again only once its old session has run out.
            broker.session.timeout.ms=4000
            broker.heartbeat.interval.ms=1500
            # These keep an idle broker idle: each thread wakes several times a second.
            metadata.max.idle.interval.ms=0
            num.network.threads=1
            num.io.threads=2
            group.coordinator.threads=1
            group.initial.rebalance.delay.ms=0
            log.cleaner.dedupe.buffer.size=8388608
            """;

    private final StackHome home;
    private final Ports ports;
    private final String classPath;
    private final ClassArchive archive;

    Kafka(Installation installation, StackHome home, Ports ports) {
        this.home = home;
        this.ports = ports;
        this.classPath = installation.kafkaLibraries() + "/*";
        this.archive = new ClassArchive(name(), classPath, installation, home);
    }

    static String settings(Ports ports) {
        return SETTINGS.formatted(Ports.address(ports.kafka()), Ports.address(ports.kafkaController()));
    }

    @Override
    public String name() {
        return "kafka";
    }

    @Override
    public StopOrder tier() {
        return StopOrder.KAFKA;
    }

    @Override
    public Command prepare() throws IOException, InterruptedException {
        Command jvm = archive.java(512)
                .with("-Dorg.slf4j.simpleLogger.defaultLogLevel=warn")
                .with("-Dorg.slf4j.simpleLogger.showDateTime=true")
                .with("-Dorg.slf4j.simpleLogger.dateTimeFormat=yyyy-MM-dd HH:mm:ss.SSS")
                .with("-cp", classPath);
        Files.createDirectories(home.kafka());
        Path settings = home.kafka().resolve("server.properties");
        PrivateFiles.write(settings, settings(ports));
        if (!Files.exists(home.kafka().resolve("data/meta.properties"))) {
            jvm.with("kafka.tools.StorageTool", "format", "--cluster-id=" + newClusterId(), "--config=" + settings)
                    .run("formatting its storage", home.root(), home.log(name()), "");
        }
        return jvm.with("kafka.Kafka", settings.toString());
    }

    /** The broker opens its port last, once it has recovered its logs. */
    @Override
    public boolean isReady(long pid) {
        return Probes.accepts(ports.kafka());
    }

    @Override
    public Optional<ClassArchive> classArchive() {
        return Optional.of(archive);
    }

    private static String newClusterId() {
        byte[] id = new byte[16];
        new SecureRandom().nextBytes(id);
        return Base64.getUrlEncoder().withoutPadding().encodeToString(id);
    }
}
