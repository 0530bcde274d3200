package io.muster.messaging.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import io.muster.core.json.Json;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.OlderJournals;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns journals into their stored text and back. It remembers the latest, since a busy machine's journal is read again
 * moments after it was written, and a page that is watched is read again and again.
 * The stored text must match, so another replica's write or a rollback cannot mislead it. Texts stay in UTF-8, since comparing
 * bytes costs a fraction of decoding them.
 */
final class JournalTexts {
    static final String UNREADABLE = "as a later release stored it";

    private record Known(ByteBuffer text, Journal journal) {}

    private final int mostBytes;
    private final Map<String, Known> oldestFirst = new LinkedHashMap<>();
    private long bytes;

    JournalTexts(int mostBytes) {
        this.mostBytes = mostBytes;
    }

    Journal read(String name, byte[] text) {
        Known known = recall(name);
        if (known == null || !Arrays.equals(known.text().array(), text)) {
            known = new Known(ByteBuffer.wrap(text), parse(name, text));
            remember(known);
        }
        return known.journal();
    }

    /** Such a journal stands for a text that must not be overwritten. */
    static boolean isUnreadable(Journal journal) {
        return journal.machine() == null && UNREADABLE.equals(journal.frozen());
    }

    byte[] write(Journal journal) {
        byte[] text = Json.write(journal).getBytes(UTF_8);
        remember(new Known(ByteBuffer.wrap(text), journal));
        return text;
    }

    boolean remembers(String name) {
        return recall(name) != null;
    }

    private synchronized @Nullable Known recall(String name) {
        return oldestFirst.get(name);
    }

    private synchronized void remember(Known latest) {
        forget(latest.journal().name());
        oldestFirst.put(latest.journal().name(), latest);
        bytes += latest.text().capacity();
        while (bytes > mostBytes) {
            forget(oldestFirst.keySet().iterator().next());
        }
    }

    synchronized void forget(String name) {
        Known known = oldestFirst.remove(name);
        bytes -= known == null ? 0 : known.text().capacity();
    }

    /** A later release may have stored fields or values that this one does not know. */
    private static Journal parse(String name, byte[] text) {
        try {
            try {
                return OlderJournals.upgrade(Json.STRICT.readValue(text, Journal.class));
            } catch (UnrecognizedPropertyException e) {
                return OlderJournals.upgrade(Json.MAPPER.readValue(text, Journal.class))
                        .asIncomplete();
            }
        } catch (IOException e) {
            return Journal.empty(name).freeze(UNREADABLE, -1);
        }
    }
}
