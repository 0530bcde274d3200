package io.muster.core.files;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Function;

/** Turns the bytes of a YAML or JSON file into its documents. No mistake that is found here quotes the file. */
public final class Documents {
    public static final int MAX_BYTES = 32 * 1024 * 1024;

    private Documents() {}

    /** The documents that are not empty. */
    public static List<Node> parse(byte[] bytes) {
        if (bytes.length > MAX_BYTES) {
            throw new BadInputException(1, "the input is larger than " + MAX_BYTES / 1024 / 1024 + " MiB");
        }
        return parse(Encodings.decode(bytes)).stream()
                .filter(document -> !(document instanceof Node.Absent))
                .toList();
    }

    /** The file's only document, which must be a mapping. */
    public static Fields single(byte[] bytes, Mistakes mistakes) {
        List<Node> documents = parse(bytes);
        if (documents.isEmpty()) {
            throw new BadInputException(1, "the input is empty");
        }
        return Fields.of(only(documents), "the document", mistakes);
    }

    /**
     * What {@code reader} makes of the keys of the only document. An input that is empty, or only comments, has none.
     *
     * @throws BadInputException with all mistakes, among which is any key that {@code reader} has not asked for
     */
    public static <T> T read(byte[] bytes, Function<Fields, T> reader) {
        List<Node> documents = parse(bytes);
        Mistakes mistakes = new Mistakes();
        Fields fields = Fields.of(
                documents.isEmpty() ? new Node.Mapping(1, List.of()) : only(documents), "the document", mistakes);
        T read = reader.apply(fields);
        fields.refuseUnknownKeys();
        mistakes.throwIfAny();
        return read;
    }

    /** The first of at least one document, which must be the last too. */
    public static Node only(List<Node> documents) {
        if (documents.size() > 1) {
            throw new BadInputException(
                    documents.get(1).line(), "a second document starts here, and this file takes only one");
        }
        return documents.get(0);
    }

    /** A file that ships in Muster's own jars. */
    public static byte[] resource(Class<?> owner, String name) {
        try (InputStream in = requireNonNull(owner.getResourceAsStream(name), name)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** JSON has a parser of its own, since it may be indented with tabs or stand on one very long line. */
    private static List<Node> parse(String text) {
        JsonNodes.Result json = JsonNodes.parse(text);
        if (json instanceof JsonNodes.Whole whole) {
            return whole.documents();
        }
        try {
            return YamlNodes.parse(text);
        } catch (BadInputException notYaml) {
            // The parser that got further has understood better what the author meant.
            if (json instanceof JsonNodes.Broken broken
                    && broken.mistake().line() >= notYaml.mistakes().get(0).line()) {
                throw new BadInputException(List.of(broken.mistake()));
            }
            throw notYaml;
        }
    }
}
