package io.muster.core.text;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

final class JsonNodes {
    private final NodeBudget budget = new NodeBudget();
    private final JsonParser parser;

    private JsonNodes(JsonParser parser) {
        this.parser = parser;
    }

    /** Empty unless the whole text is one JSON object. */
    static Optional<Node> parse(String text) {
        try (JsonParser parser = Json.MAPPER.createParser(text)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                return Optional.empty();
            }
            Node document = new JsonNodes(parser).read(0);
            return parser.nextToken() == null ? Optional.of(document) : Optional.empty();
        } catch (IOException notJson) {
            return Optional.empty();
        }
    }

    private Node read(int depth) throws IOException {
        int line = line();
        budget.spend(line, depth, 1);
        return switch (parser.currentToken()) {
            case START_OBJECT -> {
                List<Node.Entry> entries = new ArrayList<>();
                while (parser.nextToken() == JsonToken.FIELD_NAME) {
                    int keyLine = line();
                    String key = parser.currentName();
                    parser.nextToken();
                    entries.add(new Node.Entry(keyLine, key, read(depth + 1)));
                }
                yield new Node.Mapping(line, entries);
            }
            case START_ARRAY -> {
                List<Node> items = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    items.add(read(depth + 1));
                }
                yield new Node.Sequence(line, items);
            }
            case VALUE_NULL -> new Node.Absent(line);
            default -> new Node.Scalar(line, parser.getText());
        };
    }

    private int line() {
        return parser.currentTokenLocation().getLineNr();
    }
}
