package io.muster.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The programs' log files. */
final class Logs {
    static final int LIMIT_BYTES = 10 << 20;

    private static final int TAIL_BYTES = 64 << 10;
    private static final int TAIL_LINES = 8;
    private static final int LINE_LENGTH = 400;
    private static final Pattern STACK_FRAME = Pattern.compile("\\s+(at |\\.\\.\\. \\d+ ).*");
    private static final Pattern COLOUR_OR_CONTROL = Pattern.compile("\\e\\[[0-9;]*m|\\p{Cc}");

    private Logs() {}

    /** Moves the text of each full log to NAME.log.1. The file itself stays, since its writer has it open. */
    static void rotate(Path folder) throws IOException {
        try (DirectoryStream<Path> logs = Files.newDirectoryStream(folder, "*.log")) {
            for (Path log : logs) {
                if (Files.size(log) > LIMIT_BYTES) {
                    Files.write(log.resolveSibling(log.getFileName() + ".1"), tail(log, 0, 2 * LIMIT_BYTES));
                    Files.write(log, new byte[0]);
                }
            }
        }
    }

    /** The last lines written after an offset, without stack frames and safe to print on a terminal. */
    static List<String> lastUsefulLines(Path log, long offset) {
        try {
            List<String> lines = new String(tail(log, offset, TAIL_BYTES), UTF_8)
                    .lines()
                    .filter(line ->
                            !line.isBlank() && !STACK_FRAME.matcher(line).matches())
                    .map(line -> COLOUR_OR_CONTROL.matcher(line).replaceAll(""))
                    .map(line -> line.length() > LINE_LENGTH ? line.substring(0, LINE_LENGTH) + "..." : line)
                    .toList();
            return lines.subList(Math.max(0, lines.size() - TAIL_LINES), lines.size());
        } catch (IOException e) {
            return List.of();
        }
    }

    private static byte[] tail(Path log, long offset, int limit) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(log.toFile(), "r")) {
            long end = file.length();
            // An offset past the end is from before a rotation.
            long start = Math.max(offset > end ? 0 : offset, end - limit);
            byte[] bytes = new byte[(int) (end - start)];
            file.seek(start);
            file.readFully(bytes);
            return bytes;
        }
    }
}
