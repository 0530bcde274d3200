package io.muster.cli.view;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The last lines of a terminal, redrawn in place. It changes no mode for longer than one write, so Ctrl-C leaves nothing to undo. */
public final class Screen {
    private static final String NO_WRAP = "\033[?7l";
    private static final String WRAP = "\033[?7h";
    private static final String ERASE_LINE = "\033[2K";
    private static final String ERASE_BELOW = "\033[J";
    private static final String TOP = "\033[H";

    private final PrintWriter writer;
    private final Terminal terminal;
    private final boolean colour;
    private Terminal.Size size;
    private int drawn;

    /** What to show. */
    public interface Frame {
        List<String> lines(Screen screen);
    }

    private Screen(PrintWriter writer, Terminal terminal, Terminal.Size size, boolean colour) {
        this.writer = writer;
        this.terminal = terminal;
        this.size = size;
        this.colour = colour;
    }

    public static Optional<Screen> on(PrintWriter writer, Terminal terminal, boolean colour) {
        return terminal.size().map(size -> new Screen(writer, terminal, size, colour));
    }

    public void draw(Frame frame) {
        Terminal.Size now = terminal.size().orElse(size);
        // Terminals differ in what a resize does to their lines, so the frame's start cannot be found again.
        StringBuilder text = new StringBuilder(now.equals(size) || drawn == 0 ? "\r" + up(drawn) : TOP + ERASE_BELOW);
        size = now;
        List<String> lines = frame.lines(this);
        drawn = Math.min(lines.size(), rows());
        text.append(NO_WRAP);
        lines.stream()
                .limit(drawn)
                .forEachOrdered(line -> text.append(ERASE_LINE).append(line).append('\n'));
        write(text + WRAP + ERASE_BELOW);
    }

    /** Makes way for ordinary lines. It goes line by line, since tmux keeps a screen that is erased whole in its history. */
    public void erase() {
        write("\r" + (up(1) + ERASE_LINE).repeat(drawn));
        drawn = 0;
    }

    /** How many lines a frame may have. The terminal's last is the cursor's. */
    int rows() {
        return Math.max(1, size.rows() - 1);
    }

    List<String> render(Consumer<Printer> text) {
        StringWriter lines = new StringWriter();
        text.accept(new Printer(new PrintWriter(lines), size.columns(), colour));
        return lines.toString().lines().toList();
    }

    private static String up(int lines) {
        return lines == 0 ? "" : "\033[" + lines + "A";
    }

    private void write(String text) {
        writer.print(text);
        writer.flush();
    }
}
