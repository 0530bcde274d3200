package io.muster.core.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import io.muster.core.json.Completeness;
import io.muster.core.json.Json;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * A backup is lines of JSON in gzip: the format with the header, the records, and their number. Gzip's checksum shows
 * damage, and the last line shows that the writer came to its end.
 */
public final class BackupFile {

    public static final String MEDIA_TYPE = "application/gzip";

    /** Raised only for a change that an older reader must not ignore. */
    private static final int FORMAT = 1;

    private static final int BUFFER = 64 * 1024;

    public record Summary(BackupHeader header, long records) {}

    private record First(int musterBackup, BackupHeader header) {}

    private record Line(
            @Nullable BackupRecord record, @Nullable Long total) {}

    private BackupFile() {}

    /** The file is whole only after {@link #finish}. */
    public static final class Writer {
        private final GZIPOutputStream out;
        private long records;

        public Writer(OutputStream target, BackupHeader header) throws IOException {
            out = new GZIPOutputStream(target, BUFFER);
            write(new First(FORMAT, header));
        }

        public void add(BackupRecord record) {
            try {
                write(new Line(record, null));
                records++;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        public void finish() throws IOException {
            write(new Line(null, records));
            out.close();
        }

        private void write(Record line) throws IOException {
            out.write((Json.write(line) + "\n").getBytes(UTF_8));
        }
    }

    /**
     * Shows {@code reader} each record, and closes the stream. Damage may show only at the end, so read a file once before
     * acting on it.
     */
    public static Summary read(InputStream source, Consumer<BackupRecord> reader) throws IOException {
        try (source;
                InputStream text = unzipped(source);
                MappingIterator<JsonNode> lines =
                        Json.MAPPER.readerFor(JsonNode.class).readValues(text)) {
            BackupHeader header = header(lines.hasNextValue() ? lines.nextValue() : Json.MAPPER.missingNode());
            for (long records = 0; lines.hasNextValue(); records++) {
                Line line = whole(lines.nextValue(), Line.class);
                if (line.record() != null) {
                    reader.accept(line.record());
                } else if (line.total() != null && line.total() == records && !lines.hasNextValue()) {
                    return new Summary(header, records);
                } else {
                    throw damaged();
                }
            }
            throw damaged();
        } catch (EOFException | ZipException | JacksonException e) {
            throw damaged();
        }
    }

    private static InputStream unzipped(InputStream source) throws IOException {
        try {
            return new GZIPInputStream(source, BUFFER);
        } catch (EOFException | ZipException e) {
            throw notABackup();
        }
    }

    private static BackupHeader header(JsonNode first) throws IOException {
        JsonNode format = first.path("musterBackup");
        if (!format.isInt()) {
            throw notABackup();
        }
        if (format.asInt() > FORMAT) {
            throw new BadBackupException("was written by a later release of Muster; restore it with that");
        }
        return whole(first, First.class).header();
    }

    private static <T extends Record> T whole(JsonNode line, Class<T> type) throws IOException {
        try {
            T value = Json.MAPPER.treeToValue(line, type);
            Completeness.check(value);
            return value;
        } catch (IOException e) {
            throw damaged();
        }
    }

    private static BadBackupException notABackup() {
        return new BadBackupException("is not a backup of Muster");
    }

    private static BadBackupException damaged() {
        return new BadBackupException("is cut short or damaged");
    }
}
