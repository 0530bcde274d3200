package io.muster.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Turns the bytes of a YAML or JSON file into its documents. */
public final class Documents {
    public static final int MAX_BYTES = 8 * 1024 * 1024;
    static final int MAX_DEPTH = 32;
    static final int MAX_NODES = 1_000_000;

    private Documents() {}

    /** The documents that are not empty. */
    public static List<Node> parse(byte[] bytes) {
        if (bytes.length > MAX_BYTES) {
            throw new BadInputException(1, "the input is larger than " + MAX_BYTES / 1024 / 1024 + " MiB");
        }
        String text = decode(bytes);
        // JSON may be indented with tabs, which YAML forbids.
        return JsonNodes.parse(text).map(List::of).orElseGet(() -> YamlNodes.parse(text)).stream()
                .filter(document -> !(document instanceof Node.Absent))
                .toList();
    }

    /** The file's only document, which must be a mapping. */
    public static Fields single(byte[] bytes, Mistakes mistakes) {
        List<Node> documents = parse(bytes);
        if (documents.isEmpty()) {
            throw new BadInputException(1, "the input is empty");
        }
        if (documents.size() > 1) {
            throw new BadInputException(documents.get(1).line(), "only one document is expected");
        }
        return Fields.of(documents.get(0), "the document", mistakes);
    }

    /** A file that ships in Muster's own jars. */
    public static byte[] resource(Class<?> owner, String name) {
        try (InputStream in = requireNonNull(owner.getResourceAsStream(name), name)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String decode(byte[] bytes) {
        CharsetDecoder decoder = charset(bytes).newDecoder();
        CharBuffer decoded = CharBuffer.allocate(bytes.length);
        boolean malformed =
                decoder.decode(ByteBuffer.wrap(bytes), decoded, true).isError();
        String text = decoded.flip().toString();
        if (malformed) {
            throw new BadInputException(
                    lineAt(text, text.length()), "this is not " + decoder.charset() + " text; save the file as UTF-8");
        }
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    static int lineAt(String text, int codePoints) {
        return 1
                + (int) text.codePoints()
                        .limit(codePoints)
                        .filter(c -> c == '\n')
                        .count();
    }

    private static Charset charset(byte[] bytes) {
        if (bytes.length < 2) {
            return UTF_8;
        }
        if (bytes[0] == 0 || (bytes[0] == (byte) 0xFE && bytes[1] == (byte) 0xFF)) {
            return StandardCharsets.UTF_16BE;
        }
        if (bytes[1] == 0 || (bytes[0] == (byte) 0xFF && bytes[1] == (byte) 0xFE)) {
            return StandardCharsets.UTF_16LE;
        }
        return UTF_8;
    }
}
