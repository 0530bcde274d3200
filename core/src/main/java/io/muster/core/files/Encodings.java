package io.muster.core.files;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/** Reads text as editors and shells save it: UTF-8, UTF-16 or UTF-32, with or without a byte order mark. */
public final class Encodings {
    private static final String MARK = "\uFEFF";

    private Encodings() {}

    /** Refuses the first bytes that are not text, since an older encoding cannot be guessed. */
    public static String decode(byte[] bytes) {
        String text = decodeLoosely(bytes);
        if (text.indexOf('\uFFFD') >= 0) {
            check(bytes);
        }
        return text;
    }

    /** For a file in which only ASCII counts. Bytes that are not text, as in a comment, become U+FFFD. */
    public static String decodeLoosely(byte[] bytes) {
        String text = new String(bytes, charset(bytes));
        // Files that were joined with cat have a mark each.
        return (text.startsWith(MARK) ? text.substring(1) : text).replace("\n" + MARK, "\n");
    }

    /** The number of the line on which {@code start} ends. */
    static int lastLine(String start) {
        return (int) (start + ".").lines().count();
    }

    private static void check(byte[] bytes) {
        CharsetDecoder decoder = charset(bytes).newDecoder();
        ByteBuffer input = ByteBuffer.wrap(bytes);
        CharBuffer scratch = CharBuffer.allocate(8192);
        CoderResult result = CoderResult.OVERFLOW;
        while (result.isOverflow()) {
            result = decoder.decode(input, scratch.clear(), true);
        }
        if (result.isError()) {
            throw new BadInputException(
                    lastLine(new String(bytes, 0, input.position(), decoder.charset())),
                    "this is not " + decoder.charset() + " text; save the file as UTF-8");
        }
    }

    /** Without a mark, by where the zeros of a first character in ASCII stand. */
    private static Charset charset(byte[] bytes) {
        if (bytes.length < 2) {
            return UTF_8;
        }
        boolean wide = bytes.length >= 4;
        if (bytes[0] == 0 || (bytes[0] == (byte) 0xFE && bytes[1] == (byte) 0xFF)) {
            return wide && bytes[1] == 0 ? Charset.forName("UTF-32BE") : UTF_16BE;
        }
        if (bytes[1] == 0 || (bytes[0] == (byte) 0xFF && bytes[1] == (byte) 0xFE)) {
            return wide && bytes[2] == 0 && bytes[3] == 0 ? Charset.forName("UTF-32LE") : UTF_16LE;
        }
        return UTF_8;
    }
}
