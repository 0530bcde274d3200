package io.muster.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.muster.simulator.http.Json;
import java.net.http.HttpResponse;
import java.util.List;

/** A reply, as the tests read it. */
record Response(HttpResponse<String> raw) {
    int status() {
        return raw.statusCode();
    }

    String header(String name) {
        return raw.headers().firstValue(name).orElse(null);
    }

    JsonNode at(String pointer) {
        try {
            return Json.MAPPER.readTree(raw.body()).at(pointer);
        } catch (JsonProcessingException e) {
            throw new AssertionError("Not JSON: " + raw.body(), e);
        }
    }

    String text(String pointer) {
        assertThat(at(pointer).isMissingNode())
                .as("%s is missing from %s", pointer, raw.body())
                .isFalse();
        return at(pointer).asText();
    }

    List<String> names(String collection) {
        assertThat(status()).as(raw.body()).isEqualTo(200);
        return Json.elements(at("/" + collection))
                .map(row -> row.path("name").asText())
                .toList();
    }
}
