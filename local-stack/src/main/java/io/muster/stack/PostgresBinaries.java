package io.muster.stack;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.tukaani.xz.XZInputStream;

/** PostgreSQL's programs, which come as a compressed tar file inside a jar. */
final class PostgresBinaries {
    static final String FOLDER_PREFIX = "binaries-";

    private static final int OWNER_EXECUTE = 1 << 6;

    private PostgresBinaries() {}

    /** Returns the folder of the programs. Its name has the archive's checksum, so an upgrade gets a new one. */
    static Path unpackOnce(Path jar, Path parent) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            ZipEntry archive = zip.stream()
                    .filter(entry -> entry.getName().endsWith(".txz"))
                    .findFirst()
                    .orElseThrow(() -> new StackException(jar + " holds no PostgreSQL binaries"));
            Path folder = parent.resolve(FOLDER_PREFIX + Long.toHexString(archive.getCrc()));
            if (!Files.exists(folder)) {
                Path draft = parent.resolve("binaries.new");
                PrivateFiles.deleteTree(draft);
                Path packed = parent.resolve("binaries.txz");
                Files.createDirectories(parent);
                Files.copy(zip.getInputStream(archive), packed, StandardCopyOption.REPLACE_EXISTING);
                unpack(packed, draft);
                Files.delete(packed);
                Files.move(draft, folder, ATOMIC_MOVE);
            }
            return folder.toRealPath().resolve("bin");
        }
    }

    /** The system's xz takes a quarter of the time, which a first start is waiting for. */
    private static void unpack(Path packed, Path folder) throws IOException {
        if (!Command.isOnPath("xz")) {
            extract(new XZInputStream(new BufferedInputStream(Files.newInputStream(packed))), folder);
            return;
        }
        Process xz = Command.of(List.of("xz", "--decompress", "--stdout", packed.toString()))
                .builder(packed.resolveSibling("."))
                .redirectError(Redirect.DISCARD)
                .start();
        extract(xz.getInputStream(), folder);
        if (xz.onExit().join().exitValue() != 0) {
            throw new IOException("xz cannot unpack " + packed);
        }
    }

    private static void extract(InputStream archive, Path folder) throws IOException {
        try (var tar = new TarArchiveInputStream(archive)) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                if (entry.isDirectory()) {
                    continue;
                }
                Path path = entry.resolveIn(folder);
                Files.createDirectories(path.getParent());
                if (entry.isSymbolicLink()) {
                    Files.createSymbolicLink(path, Path.of(entry.getLinkName()));
                } else if (entry.isLink()) {
                    Files.createLink(path, folder.resolve(entry.getLinkName()));
                } else {
                    Files.copy(tar, path);
                    path.toFile().setExecutable((entry.getMode() & OWNER_EXECUTE) != 0, false);
                }
            }
            // A writer whose last bytes are not read would fail.
            archive.transferTo(OutputStream.nullOutputStream());
        }
    }
}
