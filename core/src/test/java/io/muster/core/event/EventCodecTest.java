package io.muster.core.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.Samples;
import io.muster.core.json.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EventCodecTest {
    private static final String RETRY = """
            {"schema":1,"type":"RetryRequested","name":"web","uid":"u","writer":"request-service","sequence":2,\
            "at":"2030-01-01T00:00:00Z","data":{"revision":2,"cause":{"actor":"test"}}}""";

    private static EventCodec.Decoded decode(String json) {
        return EventCodec.decode("web", json.getBytes(UTF_8));
    }

    @Test
    void anEventIsWrittenInItsDocumentedForm() {
        assertThat(Json.write(new Event("web", "u", 2, Samples.START, new Wish.RetryRequested(2, Samples.CAUSE))))
                .isEqualTo(RETRY);
    }

    @Test
    void aFieldFromALaterReleaseIsLeftOutAndNoted() {
        Event known = ((EventCodec.Understood) decode(RETRY)).event();
        assertThat(decode(RETRY.replace("\"revision\"", "\"novelty\":true,\"revision\"")))
                .isEqualTo(new EventCodec.Understood(known, true));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "\"schema\":1 | \"schema\":2",
                "RetryRequested | Novelty",
                "\"cause\" | \"because\"",
                "2030-01-01T | noon",
                "\"uid\" | \"id\""
            })
    void anEventThatCannotBeUnderstoodNamesItsMachine(String part, String replacement) {
        assertThat(decode(RETRY.replace(part, replacement)))
                .isInstanceOfSatisfying(
                        EventCodec.Unreadable.class,
                        unreadable -> assertThat(unreadable.name()).isEqualTo("web"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "hello", "[]", "null", "{\"name\":\"web\"}"})
    void whatIsNoEventIsGarbage(String value) {
        assertThat(decode(value)).isInstanceOf(EventCodec.Garbage.class);
    }

    @Test
    void anEventUnderAnotherKeyIsGarbage() {
        assertThat(EventCodec.decode("db", RETRY.getBytes(UTF_8))).isInstanceOf(EventCodec.Garbage.class);
    }
}
