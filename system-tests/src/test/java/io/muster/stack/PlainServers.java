package io.muster.stack;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Kafka, PostgreSQL and the simulator as {@code up} runs them, without the services. */
public class PlainServers extends HandStarted {
    public PlainServers(Path folder) throws IOException, InterruptedException {
        super(folder);
        home.create();
        home.generateSecrets();
        for (Program program : List.of(
                new Kafka(installation, home, ports),
                new Postgres(installation, home, ports, OrdinaryUser.prefix(home)),
                new Simulator(installation, home, ports))) {
            run(program.name(), program.prepare());
        }
        await(() -> Probes.answersOk(ports.simulatorUrl() + "/health") && Probes.accepts(ports.kafka()));
    }

    public String simulatorUrl() {
        return ports.simulatorUrl();
    }

    public String kafka() {
        return Ports.address(ports.kafka());
    }

    /** The JDBC URL of the database that the role of the same name owns. */
    public String database(String name) {
        return "jdbc:postgresql://" + Ports.address(ports.postgres()) + "/" + name;
    }

    public String password(String role) throws IOException {
        return Files.readString(home.passwordFile(role));
    }

    static void await(BooleanSupplier condition) throws InterruptedException {
        assertThat(Patience.await(Supervisor.START_LIMIT, condition)).isTrue();
    }
}
