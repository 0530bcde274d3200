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
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One entry of a {@code clouds.yaml}, under the entry of the same name in the {@code secure.yaml} beside it. */
final class CloudsEntry {
    private static final int NAMES_DEPTH = 1;
    private static final int AUTH_DEPTH = 3;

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
            Node only = documents.isEmpty() ? new Node.Mapping(1, List.of()) : Documents.only(documents);
            return Optional.of(
                    Fields.of(normalised(only, 0), "the document", mistakes).child("clouds"));
        } catch (BadInputException e) {
            e.mistakes().forEach(mistake -> complaint.accept(file + ", " + mistake));
            return Optional.empty();
        }
    }

    /**
     * OpenStack's own tools take an empty value for none, and {@code region-name} for {@code region_name}. Letter case is
     * ignored too, since a key that is not recognised is passed over in silence.
     */
    private static Node normalised(Node node, int depth) {
        if (!(node instanceof Node.Mapping mapping) || depth > AUTH_DEPTH) {
            return node;
        }
        return new Node.Mapping(
                node.line(),
                mapping.entries().stream()
                        .filter(entry -> !(entry.value() instanceof Node.Absent))
                        .filter(entry -> !(entry.value() instanceof Node.Scalar value
                                && value.text().isEmpty()))
                        .map(entry -> new Node.Entry(
                                entry.line(),
                                depth == NAMES_DEPTH
                                        ? entry.key()
                                        : entry.key().toLowerCase(Locale.ROOT).replace('-', '_'),
                                normalised(entry.value(), depth + 1)))
                        .toList());
    }

    /** The mapping that gives {@code key}, or if none does, the one where it would belong. */
    Fields top(String key) {
        return layer(each -> each.entry().has(key)).entry();
    }

    /** As {@link #top}, for a key that belongs under {@code auth}, though OpenStack's own tools also find it beside that. */
    Fields auth(String key) {
        Fields auth = layer(each -> each.auth().has(key)).auth();
        return !auth.has(key) && top(key).has(key) ? top(key) : auth;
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
            layer.mistakes().all().forEach(mistake -> complaint.accept(layer.file() + ", " + mistake));
        }
    }

    private Layer layer(Predicate<Layer> gives) {
        return layers.stream().filter(gives).findFirst().orElse(layers.get(layers.size() - 1));
    }
}
