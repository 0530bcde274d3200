package io.muster.messaging.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.json.Json;
import io.muster.core.lifecycle.Journal;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JournalTextsTest {
    private final Journal first = Journal.empty("a");
    private final JournalTexts texts = new JournalTexts(2 * Json.write(first).length());

    @Test
    void whatWasJustWrittenIsNotParsedAgain() {
        assertThat(texts.read("a", texts.write(first))).isSameAs(first);
    }

    @Test
    void whatWasJustReadIsNotParsedAgain() {
        assertThat(texts.read("a", stored(first))).isSameAs(texts.read("a", stored(first)));
    }

    @Test
    void theStoredTextWinsOverWhatIsRemembered() {
        Journal elsewhere = first.freeze("by another replica", 7);
        texts.write(first);
        assertThat(texts.read("a", stored(elsewhere))).isEqualTo(elsewhere);
    }

    @Test
    void theLongestUnwrittenIsForgotten() {
        Journal second = Journal.empty("b");
        Stream.of(first, second, first, Journal.empty("c")).forEach(texts::write);

        assertThat(texts.read("a", stored(first))).isSameAs(first);
        assertThat(texts.read("b", stored(second))).isEqualTo(second).isNotSameAs(second);
    }

    @Test
    void aFieldOfALaterReleaseMarksTheJournal() {
        assertThat(texts.read(
                        "a",
                        Json.write(first).replaceFirst("\\{", "{\"later\":1,").getBytes(UTF_8)))
                .isEqualTo(first.asIncomplete());
    }

    @Test
    void aValueOfALaterReleaseFreezesIt() {
        Journal journal = texts.read(
                "a",
                Json.write(first)
                        .replace("\"seen\":{}", "\"seen\":{\"later-service\":1}")
                        .getBytes(UTF_8));

        assertThat(journal.frozen()).isNotNull();
        assertThat(JournalTexts.isUnreadable(journal)).isTrue();
    }

    private static byte[] stored(Journal journal) {
        return Json.write(journal).getBytes(UTF_8);
    }
}
