package io.muster.cli.view;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import io.muster.core.files.Mistake;
import io.muster.core.json.Json;
import io.muster.core.text.Texts;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The way to the terminal. Whatever it is given, it prints nothing of it that a terminal would obey. */
public final class Printer {
    private static final int LONGEST_LINE = 2000;
    private static final int LONGEST_CELL = 600;
    private static final int PARAGRAPH_WIDTH = 100;
    private static final int COLUMN_GAP = 2;

    /** With less room than this, text is easier to read where the terminal breaks it. */
    private static final int NARROWEST_WRAP = 24;

    private final PrintWriter writer;
    private final String indent;
    private final int columns;
    private final boolean colour;

    /** For a file or a pipe, where a line is never broken or coloured. */
    public Printer(PrintWriter writer) {
        this(writer, Integer.MAX_VALUE, false);
    }

    public Printer(PrintWriter writer, int columns, boolean colour) {
        this(writer, "", columns, colour);
    }

    private Printer(PrintWriter writer, String indent, int columns, boolean colour) {
        this.writer = writer;
        this.indent = indent;
        this.columns = columns;
        this.colour = colour;
    }

    public Printer indented() {
        return new Printer(writer, indent + "  ", columns, colour);
    }

    public void line(String text) {
        line(Color.NONE, text);
    }

    public void line(Color color, String text) {
        wrap(Texts.line(text, LONGEST_LINE), room()).forEach(line -> writer.println(indent + colored(color, line)));
    }

    public void paragraph(String text) {
        wrap(Texts.line(text, LONGEST_LINE), Math.min(room(), PARAGRAPH_WIDTH)).forEach(this::line);
    }

    /** Keeps the lines and spacing of text that is already laid out. */
    public void verbatim(String text) {
        text.lines()
                .forEach(line -> writer.println((indent + line.replaceAll("[\\p{Cc}\\p{Cf}]", " ")).stripTrailing()));
    }

    public void complaint(String text) {
        line("muster: " + text);
    }

    public void warning(String text) {
        line(Color.HELD, "warning: " + text);
    }

    /** Prints a file's mistakes as compilers do, so that an editor can jump to them. */
    public void mistakes(String file, List<Mistake> mistakes) {
        mistakes.forEach(mistake -> line(file + ":" + mistake.line() + ": " + mistake.message()));
    }

    /** Leaves the line open for an answer. */
    public void question(String text) {
        writer.print(indent + colored(Color.STRONG, Texts.line(text, LONGEST_LINE)) + " ");
        writer.flush();
    }

    public void blank() {
        writer.println();
    }

    /** Aligns rows of equal length. On a terminal the last column goes on below itself. */
    public void table(List<List<String>> rows) {
        print(cells(rows), -1);
    }

    /**
     * A table whose first row is its headings.
     *
     * @param colored the heading of the column whose words have a {@link Color}
     * @param dispensable the headings of the columns that are left out, in this order, until it fits the terminal
     */
    public void table(List<List<String>> rows, String colored, List<String> dispensable) {
        List<List<String>> cells = cells(rows);
        for (String heading : dispensable) {
            int[] widths = widths(cells);
            if (IntStream.of(widths).sum() + COLUMN_GAP * (widths.length - 1) <= room()) {
                break;
            }
            int column = cells.get(0).indexOf(heading);
            cells.forEach(row -> row.remove(column));
        }
        print(cells, cells.get(0).indexOf(colored));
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

    /** In one write, since a write for each of ten thousand rows would be most of the command's time. */
    private void print(List<List<String>> cells, int coloredColumn) {
        int[] widths = widths(cells);
        int last = widths.length - 1;
        int lastStart = IntStream.range(0, last)
                .map(column -> widths[column] + COLUMN_GAP)
                .sum();
        StringBuilder text = new StringBuilder();
        for (int index = 0; index < cells.size(); index++) {
            List<String> row = cells.get(index);
            StringBuilder line = new StringBuilder(indent);
            for (int column = 0; column < last; column++) {
                String cell = row.get(column);
                line.append(column == coloredColumn ? colored(Color.of(cell), cell) : cell);
                line.append(" ".repeat(widths[column] - cell.length() + COLUMN_GAP));
            }
            line.append(String.join(
                    System.lineSeparator() + indent + " ".repeat(lastStart), wrap(row.get(last), room() - lastStart)));
            Color color = index == 0 && coloredColumn >= 0 ? Color.STRONG : Color.NONE;
            text.append(colored(color, line.toString().stripTrailing())).append(System.lineSeparator());
        }
        writer.print(text);
        writer.flush();
    }

    private int room() {
        return columns - indent.length();
    }

    private String colored(Color color, String text) {
        return colour ? color.applyTo(text) : text;
    }

    private static List<List<String>> cells(List<List<String>> rows) {
        List<List<String>> cells = new ArrayList<>();
        for (List<String> row : rows) {
            List<String> safe = new ArrayList<>(row);
            safe.replaceAll(cell -> Texts.line(cell, LONGEST_CELL));
            cells.add(safe);
        }
        return cells;
    }

    private static int[] widths(List<List<String>> cells) {
        int[] widths = new int[cells.isEmpty() ? 0 : cells.get(0).size()];
        for (List<String> row : cells) {
            for (int column = 0; column < widths.length; column++) {
                widths[column] = Math.max(widths[column], row.get(column).length());
            }
        }
        return widths;
    }

    /** Breaks only at spaces, so that an id can still be copied whole. */
    private static List<String> wrap(String text, int width) {
        List<String> lines = new ArrayList<>();
        String rest = text;
        while (rest.length() > width && width >= NARROWEST_WRAP) {
            int space = rest.lastIndexOf(' ', width);
            int end = space > 0 ? space : rest.indexOf(' ');
            if (end < 0) {
                break;
            }
            lines.add(rest.substring(0, end));
            rest = rest.substring(end + 1);
        }
        lines.add(rest);
        return lines;
    }
}
