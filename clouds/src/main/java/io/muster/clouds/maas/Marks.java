package io.muster.clouds.maas;

import static java.util.Objects.requireNonNullElse;

import io.muster.provisioning.cloud.Job;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a node is tied to an attempt. The agent name is the token, and is the proof of ownership: MAAS sets it with the
 * allocation. But it is never shown, so annotations repeat it, and the allocation's comment does in the event log.
 * An adopted node cannot be given an agent name, so it has the annotations alone.
 */
final class Marks {
    /** Holds the token once an undeployed node has all that was asked for. */
    static final String CONFIGURED = "muster-configured";

    /** Says why the node must be released and taken again. */
    static final String SPOILED = "muster-spoiled";

    /** A digest of the error that the node had before it was deployed. MAAS keeps one until the next, even over a release. */
    private static final String OLD_ERROR = "muster-old-error";

    private static final String INSTALLATION = "muster-installation";
    private static final String TOKEN = "muster-token";
    private static final String MACHINE = "muster-machine";

    /** On an adopted node, the id of the event of the allocation in which it was adopted, or 0 if the log had none. */
    private static final String ADOPTED = "muster-adopted";

    /** The agent name of a node that Muster made and then let go. Only a release clears the name, so this revokes it. */
    private static final String REVOKED = "muster-revoked";

    private static final Pattern COMMENT = Pattern.compile("Muster installation (\\S+), attempt (\\S+)\\s*$");

    /** An attempt, of whichever installation. */
    record Owner(@Nullable String installation, String token) {}

    private Marks() {}

    /** The job's labels and marks. An empty value removes one that an earlier owner may have left. */
    static Map<String, String> of(Job job) {
        Map<String, String> marks = new TreeMap<>(job.spec().labels());
        marks.putAll(naming(job));
        marks.putAll(Map.of(CONFIGURED, "", SPOILED, "", ADOPTED, "", REVOKED, ""));
        return marks;
    }

    /** The job's marks in place of all others. */
    static Map<String, String> ofAdoption(Job job, long allocation) {
        Map<String, String> marks = none();
        marks.putAll(naming(job));
        marks.put(ADOPTED, Long.toString(allocation));
        return marks;
    }

    /** What removes every mark that ties a node to an attempt. */
    static Map<String, String> none() {
        Map<String, String> marks = new TreeMap<>();
        List.of(INSTALLATION, TOKEN, MACHINE, CONFIGURED, SPOILED, OLD_ERROR, ADOPTED)
                .forEach(key -> marks.put(key, ""));
        return marks;
    }

    /** What ends the hold of the attempt that has the node. One that adopted it has no agent name to revoke. */
    static Map<String, String> revoking(Node node, String token) {
        return adoptedIn(node).isPresent() ? Map.of() : Map.of(REVOKED, token);
    }

    /** Whether the node says that this agent name no longer counts. */
    static boolean isRevoked(Node node, String token) {
        return token.equals(node.annotations().get(REVOKED));
    }

    /** The event id of the allocation in which the node was adopted. Empty if it was not. */
    static Optional<Long> adoptedIn(Node node) {
        return Optional.ofNullable(node.annotations().get(ADOPTED))
                .filter(id -> id.matches("[0-9]{1,18}"))
                .map(Long::valueOf);
    }

    static Optional<Owner> owner(Node node) {
        return Optional.of(new Owner(node.annotations().get(INSTALLATION), token(node)))
                .filter(owner -> owner.installation() != null || !owner.token().isEmpty());
    }

    private static Map<String, String> naming(Job job) {
        return Map.of(INSTALLATION, job.installation(), TOKEN, job.token(), MACHINE, job.name());
    }

    /** The write that gives the node these annotations, unless it has them. */
    static Optional<Change> toSet(Node node, Map<String, String> wanted) {
        Change change = Change.post("annotate it", node.path(), "set_workload_annotations");
        for (Map.Entry<String, String> each : wanted.entrySet()) {
            if (!each.getValue().equals(node.annotations().getOrDefault(each.getKey(), ""))) {
                change = change.with(each.getKey(), each.getValue());
            }
        }
        return Optional.of(change).filter(any -> !any.form().value().isEmpty());
    }

    /** The mark that lets {@link #isOldError} know the node's present error again. */
    static Map<String, String> ofOldError(Node node) {
        String error = requireNonNullElse(node.errorDescription(), "");
        return Map.of(OLD_ERROR, error.isBlank() ? "" : digest(error));
    }

    static boolean isOldError(Node node, String error) {
        return digest(error).equals(node.annotations().get(OLD_ERROR));
    }

    private static String digest(String error) {
        return Integer.toHexString(error.hashCode());
    }

    /** Empty if no installation of Muster has marked it. */
    static String token(Node node) {
        return node.annotations().getOrDefault(TOKEN, "");
    }

    static @Nullable String machine(Node node) {
        return node.annotations().get(MACHINE);
    }

    static boolean isOf(Node node, String installation) {
        return installation.equals(node.annotations().get(INSTALLATION));
    }

    static String comment(Job job) {
        return "Muster installation " + job.installation() + ", attempt " + job.token();
    }

    static Optional<Owner> ownerInComment(String description) {
        return COMMENT.matcher(description)
                .results()
                .findFirst()
                .map(words -> new Owner(words.group(1), words.group(2)));
    }
}
