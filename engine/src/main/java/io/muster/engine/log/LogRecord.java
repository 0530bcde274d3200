package io.muster.engine.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A record as it was read. Anybody may have written it, so no part of it is known to be text. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record LogRecord(
        Partition partition,
        long offset,
        Instant at,
        byte @Nullable [] key,
        byte @Nullable [] value,
        List<Header> headers) {
    /** Empty if it has none. */
    public String keyText() {
        return text(key);
    }

    public byte[] valueOrEmpty() {
        return requireNonNullElse(value, new byte[0]);
    }

    /** The last header of that name. Empty if there is none. */
    public String header(String name) {
        return headers.stream()
                .filter(header -> header.name().equals(name))
                .map(header -> text(header.value()))
                .reduce("", (earlier, later) -> later);
    }

    private static String text(byte @Nullable [] bytes) {
        return bytes == null ? "" : new String(bytes, UTF_8);
    }
}
