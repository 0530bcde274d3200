package io.muster.core.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.datatype.jsr310.deser.InstantDeserializer;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads times as {@link Instant} does, with a short cut for whole milliseconds in UTC. Java's general formatter
 * took a fifth of the time that an event takes to read and store.
 */
public final class Instants {
    private static final String FORM = "0000-00-00T00:00:00.000Z";
    private static final int FRACTION = FORM.indexOf('.');
    private static final Instant YEAR_10000 = Instant.parse("+10000-01-01T00:00:00Z");
    private static final int NANOS_A_MILLI = 1_000_000;

    private Instants() {}

    public static String format(Instant instant) {
        if (instant.get(ChronoField.NANO_OF_SECOND) % NANOS_A_MILLI != 0
                || instant.isBefore(Instant.EPOCH)
                || !instant.isBefore(YEAR_10000)) {
            return instant.toString();
        }
        LocalDateTime time = LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
        char[] text = FORM.toCharArray();
        put(text, 4, time.getYear());
        put(text, 7, time.getMonthValue());
        put(text, 10, time.getDayOfMonth());
        put(text, 13, time.getHour());
        put(text, 16, time.getMinute());
        put(text, 19, time.getSecond());
        put(text, 23, time.getNano() / NANOS_A_MILLI);
        return time.getNano() == 0 ? new String(text, 0, FRACTION) + "Z" : new String(text);
    }

    /** Null if the text is not in the usual form, or names no time. */
    static @Nullable Instant parseUsual(String text) {
        boolean hasMillis = text.length() == FORM.length();
        if ((!hasMillis && text.length() != FRACTION + 1) || !text.endsWith("Z")) {
            return null;
        }
        for (int i = 0; i < text.length() - 1; i++) {
            char found = text.charAt(i);
            if (FORM.charAt(i) == '0' ? found < '0' || found > '9' : found != FORM.charAt(i)) {
                return null;
            }
        }
        try {
            return LocalDateTime.of(
                            number(text, 0, 4),
                            number(text, 5, 7),
                            number(text, 8, 10),
                            number(text, 11, 13),
                            number(text, 14, 16),
                            number(text, 17, 19),
                            hasMillis ? number(text, 20, 23) * NANOS_A_MILLI : 0)
                    .toInstant(ZoneOffset.UTC);
        } catch (DateTimeException e) {
            return null;
        }
    }

    private static void put(char[] text, int end, int number) {
        for (int rest = number, at = end - 1; rest > 0; rest /= 10, at--) {
            text[at] = (char) ('0' + rest % 10);
        }
    }

    private static int number(String text, int from, int to) {
        return Integer.parseInt(text, from, to, 10);
    }

    static final class Writer extends JsonSerializer<Instant> {
        @Override
        public void serialize(Instant instant, JsonGenerator out, SerializerProvider provider) throws IOException {
            out.writeString(format(instant));
        }
    }

    static final class Reader extends JsonDeserializer<Instant> {
        @Override
        public Instant deserialize(JsonParser in, DeserializationContext context) throws IOException {
            Instant usual = in.hasToken(JsonToken.VALUE_STRING) ? parseUsual(in.getText()) : null;
            return usual != null ? usual : InstantDeserializer.INSTANT.deserialize(in, context);
        }
    }
}
