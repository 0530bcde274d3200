package io.muster.cli.view;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import io.muster.core.text.Json;
import io.muster.core.text.Texts;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;

/** The way to the terminal. Whatever it is given, it prints nothing that a terminal would obey. */
public final class Printer {
    private static final int LONGEST_LINE = 2000;
    private static final int LONGEST_CELL = 600;
    private static final int PARAGRAPH_WIDTH = 100;
    private static final int COLUMN_GAP = 2;

    private final PrintWriter writer;
    private final String indent;

    public Printer(PrintWriter writer) {
        this(writer, "");
    }

    private Printer(PrintWriter writer, String indent) {
        this.writer = writer;
        this.indent = indent;
    }

    public Printer indented() {
        return new Printer(writer, indent + "  ");
    }

    public void line(String text) {
        writer.println(indent + Texts.line(text, LONGEST_LINE));
    }

    public void paragraph(String text) {
        StringBuilder line = new StringBuilder();
        for (String word : text.split(" ", -1)) {
            if (line.length() + word.length() > PARAGRAPH_WIDTH) {
                line(line.toString());
                line.setLength(0);
            }
            line.append(word).append(' ');
        }
        line(line.toString());
    }

    /** Keeps the lines and spacing of text that is already laid out. */
    public void verbatim(String text) {
        text.lines()
                .forEach(line -> writer.println((indent + line.replaceAll("[\\p{Cc}\\p{Cf}]", " ")).stripTrailing()));
    }

    public void complaint(String text) {
        line("muster: " + text);
    }

    /** Leaves the line open for an answer. */
    public void question(String text) {
        writer.print(indent + Texts.line(text, LONGEST_LINE) + " ");
        writer.flush();
    }

    public void blank() {
        writer.println();
    }

    /** Aligns rows of equal length. */
    public void table(List<List<String>> rows) {
        List<List<String>> cells = rows.stream()
                .map(row ->
                        row.stream().map(cell -> Texts.line(cell, LONGEST_CELL)).toList())
                .toList();
        int[] widths = new int[cells.isEmpty() ? 0 : cells.get(0).size()];
        for (List<String> row : cells) {
            for (int column = 0; column < widths.length; column++) {
                widths[column] = Math.max(widths[column], row.get(column).length());
            }
        }
        for (List<String> row : cells) {
            StringBuilder line = new StringBuilder(indent);
            for (int column = 0; column < widths.length; column++) {
                String cell = row.get(column);
                line.append(cell).append(" ".repeat(widths[column] - cell.length() + COLUMN_GAP));
            }
            writer.println(line.toString().stripTrailing());
        }
    }

    /** One line of ASCII: escapes keep the text whole, and harmless. */
    public void json(Record value) {
        try {
            writer.println(
                    Json.MAPPER.writer().with(JsonWriteFeature.ESCAPE_NON_ASCII).writeValueAsString(value));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Whether the reader has gone, as {@code head} does. */
    public boolean isClosed() {
        return writer.checkError();
    }
}
