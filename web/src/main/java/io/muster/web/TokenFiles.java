package io.muster.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.muster.core.text.Texts;
import io.muster.messaging.runtime.SecretFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The main token's file, and a folder with a file {@code NAME.read} or {@code NAME.write} for each further token. */
final class TokenFiles {
    static final Identity OWNER = new Identity("token", true);

    private static final int MAX_FILES = 1000;
    private static final int MAX_BYTES = 4096;
    private static final Pattern FILE_NAME = Pattern.compile("([A-Za-z0-9][A-Za-z0-9._@-]{0,62})\\.(read|write)");
    private static final Pattern TOKEN = Pattern.compile("[!-~]{20,1024}");

    /** History has these actors already: the main token, and Muster's topics. */
    private static final Pattern RESERVED = Pattern.compile("token|muster\\..*");

    private final Path mainFile;
    private final @Nullable Path folder;
    private final Consumer<String> complaints;
    private Set<String> complained = Set.of();
    private volatile String main;
    private volatile List<Known> known = List.of();

    @SuppressWarnings("ArrayRecordComponent") // Only the digest is compared, in constant time.
    private record Known(byte[] digest, Identity caller) {}

    TokenFiles(Path mainFile, @Nullable Path folder, Consumer<String> complaints) {
        this.mainFile = mainFile;
        this.folder = folder;
        this.complaints = complaints;
        main = SecretFiles.read(mainFile, "MUSTER_TOKEN_FILE");
        refresh();
    }

    String main() {
        return main;
    }

    /** Digests have one length and all are compared, so the time taken tells nothing about any token. */
    Optional<Identity> identify(String token) {
        byte[] presented = digest(token);
        Identity found = null;
        for (Known each : known) {
            if (MessageDigest.isEqual(presented, each.digest())) {
                found = each.caller();
            }
        }
        return Optional.ofNullable(found);
    }

    /** Reads the files again, and complains once of each mistake. For one thread. */
    void refresh() {
        Set<String> mistakes = new LinkedHashSet<>();
        try {
            main = SecretFiles.read(mainFile, "MUSTER_TOKEN_FILE");
        } catch (IllegalStateException e) {
            mistakes.add(e.getMessage() + ", so the former token stays");
        }
        Map<String, Identity> callers = new HashMap<>(Map.of(main, OWNER));
        for (Path file : files(mistakes)) {
            add(file, callers)
                    .ifPresent(cause ->
                            mistakes.add("Ignoring the token in " + Texts.line(file.toString(), 300) + ": " + cause));
        }
        known = callers.entrySet().stream()
                .map(each -> new Known(digest(each.getKey()), each.getValue()))
                .toList();
        mistakes.stream().filter(mistake -> !complained.contains(mistake)).forEach(complaints);
        complained = mistakes;
    }

    private List<Path> files(Set<String> mistakes) {
        if (folder == null) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            // Editors and Kubernetes keep files of their own here, behind a dot.
            List<Path> files = entries.filter(
                            file -> !file.getFileName().toString().startsWith("."))
                    .sorted()
                    .toList();
            if (files.size() > MAX_FILES) {
                mistakes.add("Only the first " + MAX_FILES + " files in " + folder + " are read as tokens");
            }
            return files.subList(0, Math.min(files.size(), MAX_FILES));
        } catch (IOException | UncheckedIOException e) {
            mistakes.add("MUSTER_TOKENS_DIR names " + folder + ", which cannot be read, so only the main token works");
            return List.of();
        }
    }

    /** Says why, if it cannot. */
    private static Optional<String> add(Path file, Map<String, Identity> callers) {
        Matcher name = FILE_NAME.matcher(file.getFileName().toString());
        if (!name.matches() || !Files.isRegularFile(file)) {
            return Optional.of(
                    "it must be a file named NAME.read or NAME.write, with letters, digits and ._@- in NAME");
        }
        if (RESERVED.matcher(name.group(1)).matches()) {
            return Optional.of("that name is Muster's own");
        }
        String token;
        try (InputStream content = Files.newInputStream(file)) {
            token = new String(content.readNBytes(MAX_BYTES), UTF_8)
                    .replace("\uFEFF", "")
                    .strip();
        } catch (IOException e) {
            return Optional.of("it cannot be read");
        }
        if (!TOKEN.matcher(token).matches()) {
            return Optional.of(
                    "a token is 20 to 1024 ASCII characters without spaces, such as `openssl rand -hex 32` prints");
        }
        return Optional.ofNullable(callers.putIfAbsent(
                        token, new Identity(name.group(1), name.group(2).equals("write"))))
                .map(first -> Texts.quoted(first.name()) + " has the same one");
    }

    private static byte[] digest(String token) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(token.getBytes(UTF_8));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has SHA-256", e);
        }
    }
}
