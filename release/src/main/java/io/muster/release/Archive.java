package io.muster.release;

import io.muster.stack.Installation;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;
import org.jspecify.annotations.Nullable;

/**
 * Packs a built checkout into one top folder. Each program keeps the layout that it was built with, and a jar that
 * several of them have is stored once, with hard links to it. Maven's own assemblies cannot make those.
 */
public final class Archive {
    static final List<String> TEXTS = List.of("README.md", "docs", "examples", "deploy");
    private static final String SCRIPT = "bin/muster";
    private static final int READABLE = Integer.parseInt("644", 8);
    private static final int EXECUTABLE = Integer.parseInt("755", 8);

    private final TarArchiveOutputStream tar;
    private final Set<Path> folders = new HashSet<>();
    private final Map<String, Path> jarsByDigest = new HashMap<>();

    private Archive(TarArchiveOutputStream tar) {
        this.tar = tar;
        tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
    }

    /** The arguments are the checkout, the folder to write to and the name of the top folder. */
    public static void main(String[] arguments) throws IOException {
        Path checkout = Path.of(arguments[0]);
        Path target = Files.createDirectories(Path.of(arguments[1]));
        String top = arguments[2];

        Map<String, Path> contents = new TreeMap<>(new Installation(checkout).programs());
        contents.put(SCRIPT, checkout.resolve("muster"));
        TEXTS.forEach(name -> contents.put(name, checkout.resolve(name)));

        // Jars are compressed already, so more effort would gain little.
        GzipParameters quick = new GzipParameters();
        quick.setCompressionLevel(Deflater.BEST_SPEED);
        quick.setBufferSize(1 << 16);
        Path draft = target.resolve("archive.new");
        try (var tar = new TarArchiveOutputStream(
                new BufferedOutputStream(new GzipCompressorOutputStream(Files.newOutputStream(draft), quick), 1 << 16),
                "UTF-8")) {
            Archive archive = new Archive(tar);
            for (Map.Entry<String, Path> content : contents.entrySet()) {
                archive.addTree(content.getValue(), Path.of(top, content.getKey()));
            }
        }
        Files.move(draft, target.resolve(top + ".tar.gz"), StandardCopyOption.ATOMIC_MOVE);
    }

    private void addTree(Path source, Path place) throws IOException {
        try (Stream<Path> paths = Files.walk(source)) {
            for (Path file : paths.filter(Files::isRegularFile).sorted().toList()) {
                add(file, place.resolve(source.relativize(file)));
            }
        }
    }

    private void add(Path file, Path place) throws IOException {
        addFolder(place.getParent());
        byte[] content = Files.readAllBytes(file);
        Path twin = place.toString().endsWith(".jar")
                ? jarsByDigest.putIfAbsent(DigestUtils.sha256Hex(content), place)
                : null;
        TarArchiveEntry entry =
                new TarArchiveEntry(place.toString(), twin == null ? TarConstants.LF_NORMAL : TarConstants.LF_LINK);
        entry.setMode(place.endsWith(SCRIPT) ? EXECUTABLE : READABLE);
        if (twin == null) {
            entry.setSize(content.length);
        } else {
            entry.setLinkName(twin.toString());
        }
        tar.putArchiveEntry(entry);
        tar.write(content, 0, (int) entry.getSize());
        tar.closeArchiveEntry();
    }

    private void addFolder(@Nullable Path folder) throws IOException {
        if (folder != null && folders.add(folder)) {
            addFolder(folder.getParent());
            tar.putArchiveEntry(new TarArchiveEntry(folder + "/"));
            tar.closeArchiveEntry();
        }
    }
}
