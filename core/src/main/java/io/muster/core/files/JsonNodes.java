package io.muster.core.files;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Reads JSON as people keep it in files: with comments and trailing commas, and one document after another. */
final class JsonNodes {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(
                    JsonReadFeature.ALLOW_JAVA_COMMENTS,
                    JsonReadFeature.ALLOW_YAML_COMMENTS,
                    JsonReadFeature.ALLOW_TRAILING_COMMA)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .build();

    sealed interface Result {}

    record Whole(List<Node> documents) implements Result {}

    /** It starts as JSON. It may still be YAML. */
    record Broken(Mistake mistake) implements Result {}

    record NotJson() implements Result {}

    private final NodeBudget budget = new NodeBudget();
    private final JsonParser parser;
    private boolean hasSeenKey;

    private JsonNodes(JsonParser parser) {
        this.parser = parser;
    }

    static Result parse(String text) {
        try (JsonParser parser = FACTORY.createParser(text)) {
            return new JsonNodes(parser).documents();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Result documents() throws IOException {
        List<Node> documents = new ArrayList<>();
        try {
            while (parser.nextToken() != null) {
                if (!parser.currentToken().isStructStart()) {
                    return broken(parser.currentTokenLocation(), "something follows the closing bracket");
                }
                documents.add(read(0));
            }
            return documents.isEmpty() ? new NotJson() : new Whole(documents);
        } catch (JsonProcessingException e) {
            return broken(
                    e.getLocation() == null ? parser.currentLocation() : e.getLocation(),
                    SyntaxErrors.inJson(e.getOriginalMessage()));
        }
    }

    private Result broken(JsonLocation where, String cause) {
        return hasSeenKey
                ? new Broken(new Mistake(
                        where.getLineNr(), "not valid JSON at column " + where.getColumnNr() + ": " + cause))
                : new NotJson();
    }

    private Node read(int depth) throws IOException {
        int line = line();
        JsonToken token = parser.currentToken();
        if (token.isStructStart()) {
            budget.open(line, depth);
            return token == JsonToken.START_OBJECT ? mapping(line, depth) : sequence(line, depth);
        }
        budget.spend(line, 1, 0);
        return token == JsonToken.VALUE_NULL
                ? new Node.Absent(line, false)
                : new Node.Scalar(line, parser.getText(), Node.Style.EXACT);
    }

    private Node mapping(int line, int depth) throws IOException {
        List<Node.Entry> entries = new ArrayList<>();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            hasSeenKey = true;
            int keyLine = line();
            String key = parser.currentName();
            parser.nextToken();
            entries.add(new Node.Entry(keyLine, key, read(depth + 1)));
        }
        return new Node.Mapping(line, List.copyOf(entries));
    }

    private Node sequence(int line, int depth) throws IOException {
        List<Node> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(read(depth + 1));
        }
        return new Node.Sequence(line, List.copyOf(items));
    }

    private int line() {
        return parser.currentTokenLocation().getLineNr();
    }
}
