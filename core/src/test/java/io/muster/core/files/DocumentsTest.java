package io.muster.core.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.muster.core.json.Json;
import io.muster.core.text.Texts;
import java.nio.charset.Charset;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DocumentsTest {
    private static final String BUSY = """
            x-base: &base {image: "base", size: [small, 'medium']}  # shared
            machines:
              - <<: *base
                userData: |
                  #cloud-config
            ---
            {"name": "db", "count": 2}
            """;

    private static List<Mistake> mistakes(byte[] file) {
        return catchThrowableOfType(BadInputException.class, () -> Documents.parse(file))
                .mistakes();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '§', textBlock = """
            a:⏎→b: hunter2                     => line 2: not valid YAML or JSON: a tab stands where
            a: b⏎c:hunter2⏎d: e⏎               => line 2: not valid YAML or JSON: a key needs a colon and a space
            a: hunter2: b                      => line 1: not valid YAML or JSON: check the indentation and the colons
            a:⏎  b: c⏎ d: hunter2              => line 3: not valid YAML or JSON: this line is not indented like
            a: - hunter2                       => line 1: not valid YAML or JSON: a list's first dash
            a: [hunter2⏎b: c⏎d: e              => line 1: not valid YAML or JSON: what a bracket opens here
            a: "hunter2⏎b: c⏎d: e              => line 1: not valid YAML or JSON: a quote is opened here
            a: "\\uhunter2"                    => line 1: not valid YAML or JSON: a backslash in double quotes
            a: @hunter2                        => line 1: not valid YAML or JSON: quote a value that starts with
            a: !x!hunter2                      => line 1: not valid YAML or JSON: quote a value that starts with
            a: b⏎<<<<<<< HEAD⏎c: d             => line 2: not valid YAML or JSON: a merge conflict
            ```yaml⏎a: b⏎```                   => line 1: not valid YAML or JSON: this is Markdown's fence
            a: *hunter2                        => line 1: an alias names no earlier anchor
            a: &hunter2                        => line 1: an anchor names no value
            a: !hunter2                        => line 1: YAML tags
            a: !include boot.sh                => line 1: YAML tags
            a: !!binary aHVudGVyMg==           => line 1: YAML tags
            a: {{ hunter2 }}                   => line 1: a key must be text
            a: {b:hunter2}                     => line 1: each entry between { and }
            a: {b: c,hunter2}                  => line 1: each entry between { and }
            a: | #cloud-config⏎  b: hunter2    => line 1: what follows | on its line is a comment
            a: &a {b: c}⏎d:⏎  <<: *a⏎  <<: *a  => line 4: `<<` is given twice
            a: {<<: hunter2}                   => line 1: `<<` merges a mapping
            a:⏎\u00A0\u00A0b: hunter2          => line 2: this line is indented with a no-break space
            {"a": 1,⏎→"b": 2⏎→"c": "hunter2"}  => line 3: not valid JSON at column 2: a comma or a closing bracket
            {"a": 1,⏎→"b": "hunter2            => line 2: not valid JSON at column 15: the text ends before
            {"a": ["hunter2"}}                 => line 1: not valid JSON at column 17: this bracket does not match
            {"a": 1} hunter2: [                => line 1: not valid JSON at column
            """)
    void aSyntaxErrorHasItsLineAndCauseAndQuotesNothing(String text, String expected) {
        assertThat(mistakes(text.replace('⏎', '\n').replace('→', '\t').getBytes(UTF_8)))
                .singleElement()
                .asString()
                .startsWith(expected)
                .doesNotContain("hunter2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void whatIsNotTextIsRefusedOnItsLine(String lineEnd) {
        String start = "a: b" + lineEnd + "c: d" + lineEnd;

        assertThat(mistakes((start + "e: café").getBytes(Charset.forName("windows-1252"))))
                .containsExactly(new Mistake(3, "this is not UTF-8 text; save the file as UTF-8"));
        assertThat(mistakes((start + "\032").getBytes(UTF_8)))
                .containsExactly(new Mistake(3, "the invisible character U+001A is not allowed"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "x"})
    void noCharacterIsSplitByTheParsersBuffer(String shift) {
        String text = shift + "😀\uFFFD😀😀".repeat(100_000);

        assertThat(Trees.of(Documents.parse(("a: " + text).getBytes(UTF_8)).get(0))
                        .path("a")
                        .asText())
                .isEqualTo(text);
    }

    @Property
    void aTreeIsReadBackHoweverItIsSaved(@ForAll("mappings") JsonNode tree, @ForAll("forms") Trees.Form form) {
        assertThat(Documents.parse(form.write(tree))).map(Trees::of).containsExactly(tree);
    }

    @Property(tries = 5000)
    void aDamagedFileIsReadOrRefusedOnOneOfItsLines(@ForAll("damaged") String text) {
        assertIsReadOrRefused(text.getBytes(UTF_8), (text + ".").lines().count());
    }

    @Property
    void anyBytesAreReadOrRefused(@ForAll byte[] bytes) {
        assertIsReadOrRefused(bytes, bytes.length + 1L);
    }

    private static void assertIsReadOrRefused(byte[] file, long lines) {
        try {
            assertThat(Documents.parse(file)).allMatch(document -> document.line() <= lines);
        } catch (BadInputException refusal) {
            assertThat(refusal.mistakes()).isNotEmpty().allSatisfy(mistake -> {
                assertThat((long) mistake.line()).isBetween(1L, lines);
                assertThat(mistake.message()).isEqualTo(Texts.line(mistake.message(), 200));
            });
        }
    }

    @Provide
    Arbitrary<String> damaged() {
        return Trees.damaged(BUSY);
    }

    @Provide
    Arbitrary<Trees.Form> forms() {
        return Trees.forms();
    }

    @Provide
    Arbitrary<JsonNode> mappings() {
        Arbitrary<String> texts = Arbitraries.oneOf(
                Arbitraries.of(
                        "no", "01", "22.10", "1e3", "0x10", "1_000", "1:30", "2030-01-01", "null", "~", "😀", ""),
                Arbitraries.strings()
                        .withCharRange(' ', '~')
                        .withChars("\n\tö東")
                        .ofMaxLength(100));
        Arbitrary<String> keys =
                Arbitraries.strings().alpha().withChars(" :#.").ofMinLength(1).ofMaxLength(8);
        Arbitrary<JsonNode> values = Arbitraries.recursive(
                () -> texts.<JsonNode>map(TextNode::valueOf),
                inner -> Arbitraries.oneOf(
                        inner,
                        inner.list().ofMaxSize(3).<JsonNode>map(Json.MAPPER::valueToTree),
                        Arbitraries.maps(keys, inner).ofMaxSize(3).<JsonNode>map(Json.MAPPER::valueToTree)),
                3);
        return Arbitraries.maps(keys, values).ofMaxSize(4).map(Json.MAPPER::valueToTree);
    }
}
