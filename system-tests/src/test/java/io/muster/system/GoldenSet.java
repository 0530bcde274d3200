package io.muster.system;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.simulator.Simulator;
import io.muster.stack.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** All the data of one release's stack, as text files: its topics, its databases, the simulator's state and its answers. */
record GoldenSet(Path folder) {
    static final Path ALL = Program.CHECKOUT.resolve("system-tests/golden");
    static final String USER_DATA = "sealed by an earlier release";

    private static final String KEY = "the key of every golden set, which guards nothing";
    private static final int SAVED_PORT = 8080;
    private static final int PORTS = 20;
    private static final Pattern ADDRESS = Pattern.compile("127\\.0\\.0\\.1:([0-9]+)");

    /** A set is dated back, so that it is in the past of every clock that opens it. */
    private static final LocalDate SAVED_DAY = LocalDate.of(2025, 1, 2);

    static List<GoldenSet> all() throws IOException {
        try (Stream<Path> folders = Files.list(ALL)) {
            return folders.sorted().map(GoldenSet::new).toList();
        }
    }

    /** A stack that has the sets' key, and is not up yet. */
    static Stack newStack() throws IOException {
        Stack stack = Stack.create();
        Files.createDirectories(stack.home.resolve("secrets"));
        stack.write("secrets/key", KEY);
        return stack;
    }

    /** The stack must be down. {@code answers} has the body that each path gave. */
    void save(Stack stack, JsonNode answers) throws Exception {
        Files.createDirectories(folder);
        write("answers.json", answers.toPrettyString() + "\n", stack);
        // A start compacts the journals.
        Simulator.start(stack.home.resolve("simulator"), Clock.systemUTC()).close();
        for (String cloud : Clouds.NAMES) {
            write(cloud + ".journal", Files.readString(journal(stack, cloud)), stack);
        }
        try (Stores running = Stores.start(stack.home, stack.port)) {
            write("kafka.jsonl", KafkaDump.of(stack), stack);
            for (Service service : Service.values()) {
                try (Connection database = stack.database(service.id())) {
                    write(service.id() + ".sql", DatabaseDump.of(service.id(), database), stack);
                }
            }
        }
    }

    /** Puts the set in an empty home, as if its release had been stopped there. */
    void load(Stack stack) throws Exception {
        for (String cloud : Clouds.NAMES) {
            Files.createDirectories(journal(stack, cloud).getParent());
            Files.writeString(journal(stack, cloud), read(cloud + ".journal", stack));
        }
        try (Stores running = Stores.start(stack.home, stack.port)) {
            KafkaDump.restore(read("kafka.jsonl", stack), stack);
            for (Service service : Service.values()) {
                try (Connection database = stack.database(service.id())) {
                    DatabaseDump.restore(read(service.id() + ".sql", stack), database);
                }
            }
        }
    }

    JsonNode answers(Stack stack) throws IOException {
        return Stack.parse(read("answers.json", stack));
    }

    @Override
    public String toString() {
        return folder.getFileName().toString();
    }

    private static Path journal(Stack stack, String cloud) {
        return stack.home.resolve("simulator/" + cloud + ".journal");
    }

    private void write(String file, String text, Stack stack) throws IOException {
        String dated = text;
        for (int days = -1; days <= 1; days++) {
            dated = dated.replace(
                    LocalDate.now(ZoneOffset.UTC).plusDays(days).toString(),
                    SAVED_DAY.plusDays(days).toString());
        }
        Files.writeString(folder.resolve(file), movePorts(dated, stack.port, SAVED_PORT));
    }

    private String read(String file, Stack stack) throws IOException {
        return movePorts(Files.readString(folder.resolve(file)), SAVED_PORT, stack.port);
    }

    /** An attempt is tied to its cloud's address, and each stack has the simulator on other ports. */
    private static String movePorts(String text, int from, int to) {
        return ADDRESS.matcher(text).replaceAll(address -> {
            int offset = Integer.parseInt(address.group(1)) - from;
            return offset >= 0 && offset < PORTS ? "127.0.0.1:" + (to + offset) : address.group();
        });
    }
}
