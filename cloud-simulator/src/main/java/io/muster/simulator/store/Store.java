package io.muster.simulator.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.muster.simulator.http.Json;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One cloud's tables. Each commit appends one line to the journal, so a killed process loses all of a call's changes
 * or none. Lines are handed to the operating system but not synced: they outlive the process, not the host.
 */
public final class Store implements AutoCloseable {
    private record Change(String table, String id, @Nullable Object row) {}

    private final Map<String, Table<?>> tables = new LinkedHashMap<>();
    private final List<Change> uncommitted = new ArrayList<>();
    private @Nullable OutputStream journal;

    public <T> Table<T> table(String name, Class<T> type) {
        Table<T> table = new Table<>(type, (id, row) -> uncommitted.add(new Change(name, id, row)));
        tables.put(name, table);
        return table;
    }

    /** Fills the declared tables from the journal, rewrites it with one line a row, and appends from then on. */
    public void open(Path file) {
        try {
            if (Files.exists(file)) {
                replay(file);
            }
            compact(file);
            journal = new FileOutputStream(file.toFile(), true);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot use " + file + ": " + e.getMessage(), e);
        }
    }

    public boolean isEmpty() {
        return tables.values().stream().allMatch(table -> table.size() == 0);
    }

    public void commit() {
        if (journal != null && !uncommitted.isEmpty()) {
            append(journal, uncommitted);
        }
        uncommitted.clear();
    }

    private void replay(Path file) throws IOException {
        try (var lines = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
            int number = 1;
            for (String line = lines.readLine(); line != null; line = lines.readLine(), number++) {
                try {
                    Json.MAPPER.readTree(line).forEach(this::restore);
                } catch (JsonProcessingException e) {
                    // A kill can cut the last line short. No reply was sent for it.
                    if (lines.readLine() != null) {
                        throw new IOException("line " + number + " is damaged", e);
                    }
                } catch (IllegalArgumentException e) {
                    throw new IOException("line " + number + " is from another version of the simulator", e);
                }
            }
        }
    }

    private void restore(JsonNode change) {
        Table<?> table = tables.get(change.path("table").asText());
        if (table == null) {
            throw new IllegalArgumentException("Unknown table " + change.path("table"));
        }
        table.restore(change.path("id").asText(), change.path("row"));
    }

    private void compact(Path file) throws IOException {
        Path fresh = file.resolveSibling(file.getFileName() + ".new");
        try (var out = new BufferedOutputStream(Files.newOutputStream(fresh))) {
            tables.forEach((name, table) ->
                    table.forEach((id, row) -> append(out, List.of(new Change(name, id, row)))));
        }
        Files.move(fresh, file, StandardCopyOption.ATOMIC_MOVE);
    }

    private static void append(OutputStream out, List<Change> changes) {
        try {
            out.write((Json.write(changes) + "\n").getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write the journal: " + e.getMessage(), e);
        }
    }

    @Override
    public void close() throws IOException {
        if (journal != null) {
            journal.close();
        }
    }
}
