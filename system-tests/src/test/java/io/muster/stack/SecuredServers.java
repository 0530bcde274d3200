package io.muster.stack;

import io.muster.simulator.http.SelfSigned;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;

/** A Kafka and a PostgreSQL as an operator would bring them: TLS, passwords and an authorizer.  */
public final class SecuredServers extends HandStarted {
    private static final String BROKER = """
            process.roles=broker,controller
            node.id=1
            listeners=SASL_SSL://%1$s,CONTROLLER://%2$s,ADMIN://%3$s
            advertised.listeners=SASL_SSL://%1$s,ADMIN://%3$s
            listener.security.protocol.map=SASL_SSL:SASL_SSL,CONTROLLER:PLAINTEXT,ADMIN:PLAINTEXT
            inter.broker.listener.name=ADMIN
            controller.listener.names=CONTROLLER
            controller.quorum.voters=1@%2$s
            log.dirs=kafka
            auto.create.topics.enable=false
            offsets.topic.replication.factor=1
            offsets.topic.num.partitions=1
            group.initial.rebalance.delay.ms=0
            ssl.keystore.type=PEM
            ssl.keystore.location=server.pem
            sasl.enabled.mechanisms=SCRAM-SHA-512
            listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config=org.apache.kafka.common.security.scram.ScramLoginModule required;
            authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer
            # Only the broker itself and the test's own hand come in without a name.
            super.users=User:ANONYMOUS
            """;

    public final SelfSigned identity = SelfSigned.generate("127.0.0.1", "EC");

    public SecuredServers(Path folder) {
        super(folder);
    }

    /** With what a careless reader of settings would trip over. */
    public static String password(String user) {
        return "${" + user + "}-pa$$word";
    }

    public void start(Collection<String> kafkaUsers) throws IOException, InterruptedException {
        home.create();
        home.generateSecrets();
        write("ca.pem", identity.certificate());
        write("server.pem", identity.key() + identity.certificate());
        startKafka(kafkaUsers);
        Path logins = write("pg_hba.conf", "hostssl all all 127.0.0.1/32 scram-sha-256\n");
        Path pem = home.root().resolve("server.pem");
        run(
                "postgres",
                new Postgres(installation, home, ports, OrdinaryUser.prefix(home))
                        .prepare()
                        .with("--ssl=on", "--ssl_cert_file=" + pem, "--ssl_key_file=" + pem, "--hba_file=" + logins));
    }

    public String kafka() {
        return Ports.address(ports.kafka());
    }

    public String kafkaForAdmin() {
        return Ports.address(ports.simulator());
    }

    public String database(String name) {
        return "jdbc:postgresql://" + Ports.address(ports.postgres()) + "/" + name;
    }

    private void startKafka(Collection<String> users) throws IOException, InterruptedException {
        Path settings = write(
                "server.properties",
                BROKER.formatted(kafka(), Ports.address(ports.kafkaController()), kafkaForAdmin()));
        Command jvm = kafkaJvm();
        Command format = jvm.with(
                "kafka.tools.StorageTool", "format", "--cluster-id=c2VjdXJlZC1zZXJ2ZXJzIQ", "--config=" + settings);
        for (String user : users) {
            format = format.with("--add-scram", "SCRAM-SHA-512=[name=" + user + ",password=" + password(user) + "]");
        }
        format.run("formatting Kafka's storage", home.root(), home.log("kafka"), "");
        run("kafka", jvm.with("kafka.Kafka", settings.toString()));
    }
}
