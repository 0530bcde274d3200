package io.muster.stack;

import java.nio.file.Path;
import java.util.List;

/** A home's Kafka and PostgreSQL with no service running, to put data in or take it out. */
public final class Stores {
    private Stores() {}

    public interface Work {
        void run() throws Exception;
    }

    public static void with(Path folder, int port, Work work) throws Exception {
        StackHome home = new StackHome(folder);
        StackOptions options = StackOptions.simulated(port);
        Installation installation = Installation.current();
        home.create();
        home.generateSecrets();
        Supervisor supervisor = new Supervisor(
                home,
                options,
                List.of(
                        new Kafka(installation, home, options.ports()),
                        new Postgres(installation, home, options.ports(), OrdinaryUser.prefix(home))),
                System.err::println);
        try {
            supervisor.start(Supervisor.START_LIMIT);
            work.run();
        } finally {
            supervisor.stop();
        }
    }
}
