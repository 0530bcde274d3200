package io.muster.provisioner.accounts;

import io.muster.core.text.BadInputException;
import io.muster.core.text.Documents;
import io.muster.core.text.Fields;
import io.muster.core.text.Mistakes;
import io.muster.core.text.Node;
import io.muster.core.text.Spelling;
import io.muster.core.text.Texts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One entry of a {@code clouds.yaml}, under the entry of the same name in the {@code secure.yaml} beside it. */
final class CloudsEntry {
    private record Layer(Path file, Mistakes mistakes, Fields entry, Fields auth) {}

    /** The upper one first. */
    private final List<Layer> layers;

    private CloudsEntry(List<Layer> layers) {
        this.layers = layers;
    }

    /** Empty if a file cannot be used or neither has the entry, which {@code complaint} is told. */
    static Optional<CloudsEntry> open(Path cloudsFile, String name, NamedFiles files, Consumer<String> complaint) {
        Path secureFile = cloudsFile.resolveSibling("secure.yaml");
        List<Layer> layers = new ArrayList<>();
        Set<String> known = new HashSet<>();
        for (Path file : files.exists(secureFile) ? List.of(secureFile, cloudsFile) : List.of(cloudsFile)) {
            Mistakes mistakes = new Mistakes();
            Optional<Fields> clouds =
                    files.read(file, complaint).flatMap(bytes -> clouds(file, bytes, mistakes, complaint));
            if (clouds.isEmpty()) {
                return Optional.empty();
            }
            known.addAll(clouds.get().keys());
            if (clouds.get().has(name)) {
                Fields entry = clouds.get().child(name);
                layers.add(new Layer(file, mistakes, entry, entry.child("auth")));
            }
        }
        if (layers.isEmpty()) {
            known.remove(name);
            complaint.accept(cloudsFile + " has no entry " + Texts.quoted(name) + " under `clouds`"
                    + Spelling.hint(name, known));
            return Optional.empty();
        }
        return Optional.of(new CloudsEntry(layers));
    }

    private static Optional<Fields> clouds(Path file, byte[] bytes, Mistakes mistakes, Consumer<String> complaint) {
        try {
            List<Node> documents = Documents.parse(bytes);
            Node first = documents.isEmpty() ? new Node.Mapping(1, List.of()) : documents.get(0);
            return Optional.of(Fields.of(first, "the document", mistakes).child("clouds"));
        } catch (BadInputException e) {
            // The parser's own words are left out, since they can quote part of a password.
            complaint.accept(file + ", line " + e.mistakes().get(0).line()
                    + ": not valid YAML; check the indentation, and quote values that hold special characters");
            return Optional.empty();
        }
    }

    /** The mapping that gives {@code key}, or if none does, the one where it would belong. */
    Fields top(String key) {
        return layer(each -> each.entry().has(key)).entry();
    }

    /** As {@link #top}, for a key under {@code auth}. */
    Fields auth(String key) {
        return layer(each -> each.auth().has(key)).auth();
    }

    /** The first of the keys under {@code auth} that is given. */
    @Nullable
    String authText(String... keys) {
        return Stream.of(keys)
                .flatMap(key -> Stream.ofNullable(auth(key).text(key)))
                .findFirst()
                .orElse(null);
    }

    /** Tells {@code complaint} of each mistake that was noted on the entry. */
    void report(Consumer<String> complaint) {
        for (Layer layer : layers) {
            try {
                layer.mistakes().throwIfAny();
            } catch (BadInputException e) {
                e.mistakes().forEach(mistake -> complaint.accept(layer.file() + ", " + mistake));
            }
        }
    }

    private Layer layer(Predicate<Layer> gives) {
        return layers.stream().filter(gives).findFirst().orElse(layers.get(layers.size() - 1));
    }
}
