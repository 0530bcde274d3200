package io.muster.stack;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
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
                unpack(zip.getInputStream(archive), draft);
                Files.move(draft, folder, ATOMIC_MOVE);
            }
            return folder.toRealPath().resolve("bin");
        }
    }

    private static void unpack(InputStream archive, Path folder) throws IOException {
        try (var tar = new TarArchiveInputStream(new XZInputStream(new BufferedInputStream(archive)))) {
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
        }
    }
}
