package io.muster.core.files;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;

/** Says what a parser stumbled on. Its own words are never passed on, since they can quote part of a password. */
final class SyntaxErrors {
    /** {@code atStart} blames where the construct began, rather than where the parser gave up on it. */
    private record Cause(Pattern parsersWords, boolean atStart, String advice) {
        Cause(String parsersWords, boolean atStart, String advice) {
            this(Pattern.compile(parsersWords), atStart, advice);
        }
    }

    private static final List<Cause> YAML = List.of(
            new Cause("\\(TAB\\)", false, "a tab stands where YAML takes only spaces"),
            new Cause("could not find expected ':'", true, "a key needs a colon and a space after it"),
            new Cause(
                    "mapping values are not allowed",
                    false,
                    "check the indentation and the colons of this line and the one before, and quote a value that holds `: `"),
            new Cause("sequence entries are not allowed", false, "a list's first dash goes on a line of its own"),
            new Cause(
                    "escape",
                    false,
                    "a backslash in double quotes starts an escape; use single quotes, or write it twice"),
            new Cause("quoted scalar", true, "a quote is opened here and never closed"),
            new Cause(
                    "flow (sequence|mapping)", true, "what a bracket opens here lacks a comma or its closing bracket"),
            new Cause(
                    "block (mapping|collection)|<document start>",
                    false,
                    "this line is not indented like its neighbours, or has text after a closing quote or bracket"),
            new Cause(
                    "alias|anchor|tag|directive|block scalar|cannot start any token|node content",
                    false,
                    "quote a value that starts with one of * & ! | > % @ ` , ] }"));

    private static final List<Cause> JSON = List.of(
            new Cause("end-of-input", false, "the text ends before its quotes and brackets are closed"),
            new Cause("expecting comma", false, "a comma or a closing bracket is missing before this"),
            new Cause("expecting a colon", false, "a key needs a colon after it"),
            new Cause("close marker", false, "this bracket does not match the one that is open"),
            new Cause(
                    "CTRL-CHAR",
                    false,
                    "a closing quote is missing, or a line break or tab is not written as \\n or \\t"),
            new Cause("escape", false, "a backslash starts an escape; write it twice"));

    private SyntaxErrors() {}

    static String inJson(String parsersWords) {
        return find(JSON, parsersWords).map(Cause::advice).orElse("keys and text go in straight double quotes");
    }

    static Mistake inYaml(MarkedYamlEngineException error, String text) {
        Optional<Cause> cause = find(YAML, error.getContext() + " " + error.getProblem());
        int line = line(cause.filter(Cause::atStart)
                .flatMap(any -> error.getContextMark())
                .or(error::getProblemMark));
        String advice = invisibleCause(text, line)
                .or(() -> cause.map(Cause::advice))
                .orElse("check the indentation, and quote values that hold special characters");
        return new Mistake(line, "not valid YAML or JSON: " + advice);
    }

    static int line(Optional<Mark> mark) {
        return mark.map(Mark::getLine).orElse(0) + 1;
    }

    private static Optional<Cause> find(List<Cause> causes, String parsersWords) {
        return causes.stream()
                .filter(cause -> cause.parsersWords().matcher(parsersWords).find())
                .findFirst();
    }

    /** The parser often notices a mistake a line late, and cannot say that a character is not what it looks like. */
    private static Optional<String> invisibleCause(String text, int line) {
        List<String> near = text.lines().limit(line).skip(Math.max(0, line - 2)).toList();
        if (near.stream().anyMatch(each -> each.contains("\u00A0"))) {
            return Optional.of("this line or the one before has a no-break space in place of a space");
        }
        if (near.stream().anyMatch(each -> each.startsWith("```"))) {
            return Optional.of("this is Markdown's fence around the text; remove it");
        }
        if (near.stream().anyMatch(each -> each.stripLeading().startsWith("//"))) {
            return Optional.of("a comment starts with #, not //");
        }
        return near.stream().anyMatch(each -> each.startsWith("<<<<<<<") || each.startsWith("======="))
                ? Optional.of("a merge conflict has not been resolved")
                : Optional.empty();
    }
}
