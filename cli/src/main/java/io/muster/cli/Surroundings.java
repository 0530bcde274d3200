package io.muster.cli;

import io.muster.cli.client.Client;
import io.muster.cli.client.Server;
import io.muster.cli.client.Timekeeper;
import java.io.InputStream;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;

/** All that a command takes from the world, besides its arguments. */
record Surroundings(Map<String, String> environment, InputStream input, Timekeeper time, Supplier<String> ids) {
    static Surroundings system(Map<String, String> environment, InputStream input) {
        return new Surroundings(
                environment, input, Timekeeper.SYSTEM, () -> UUID.randomUUID().toString());
    }

    Surroundings with(Map<String, String> otherEnvironment, InputStream otherInput) {
        return new Surroundings(otherEnvironment, otherInput, time, ids);
    }

    Client connect() {
        return new Client(Server.find(environment), time, ids);
    }
}
