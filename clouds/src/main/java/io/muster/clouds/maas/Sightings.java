package io.muster.clouds.maas;

import static java.util.stream.Collectors.toSet;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Operation;
import io.muster.core.text.Batches;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Sighting;
import io.muster.provisioning.cloud.Sighting.Condition;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds an installation's nodes, and ties each to its token. */
final class Sightings {
    /** Keeps a request's first line under the 4 kB that a web server may allow. */
    private static final int TOKENS_A_CALL = 60;

    private static final int LOGS_A_ROUND = 20;
    private static final Duration STRANGER_KEPT = Duration.ofHours(1);

    private final Api api;
    private final InstantSource clock;

    /** Unmarked nodes of our user that turned out not to be ours, and when. */
    private final Map<String, Instant> strangers = new ConcurrentHashMap<>();

    Sightings(Api api, InstantSource clock) {
        this.api = api;
        this.clock = clock;
    }

    static Sighting of(String token, Node node) {
        String spoiled = node.annotations().get(Marks.SPOILED);
        if (spoiled != null
                && node.state() == State.ALLOCATED
                && Marks.token(node).equals(token)) {
            return new Sighting(
                    token,
                    node.instance(),
                    Condition.FAILED,
                    CloudError.of(Operation.CREATE, null, "StorageChanged", spoiled));
        }
        Condition condition = switch (node.state()) {
            case ALLOCATED ->
                token.equals(node.annotations().get(Marks.CONFIGURED)) ? Condition.RUNNING : Condition.INCOMPLETE;
            case DEPLOYING -> Condition.STARTING;
            case DEPLOYED -> ofDeployed(node);
            case FAILED -> Condition.FAILED;
            case READY, RELEASING, RELEASE_FAILED -> Condition.GONE;
            case WITH_OPERATOR -> Condition.IDLE;
            case UNKNOWN -> Condition.UNRECOGNISED;
        };
        return new Sighting(token, node.instance(), condition, fault(node));
    }

    private static @Nullable CloudError fault(Node node) {
        return switch (node.state()) {
            case FAILED -> node.failure(Operation.CREATE);
            case DEPLOYED -> node.failedStart().orElse(null);
            default -> null;
        };
    }

    /** A node whose BMC does not answer is taken to run, unless the last that MAAS knows is that it did not start. */
    private static Condition ofDeployed(Node node) {
        if ("off".equals(node.powerState())) {
            return Condition.STOPPED;
        }
        return node.failedStart().isPresent() ? Condition.UNREACHABLE : Condition.RUNNING;
    }

    List<Sighting> withTokens(String installation, Set<String> tokens) {
        List<Sighting> found = new ArrayList<>();
        Batches.of(List.copyOf(tokens), TOKENS_A_CALL).forEach(some -> found.addAll(batch(installation, some)));
        Set<String> missing = new HashSet<>(tokens);
        found.forEach(sighting -> missing.remove(sighting.token()));
        if (!missing.isEmpty()) {
            // An adopted node has no agent name of ours, and no filter selects by annotation.
            api.ownNodes().stream()
                    .filter(node -> Marks.adoptedIn(node).isPresent()
                            && Marks.isOf(node, installation)
                            && missing.contains(Marks.token(node)))
                    .forEach(node -> found.add(of(Marks.token(node), node)));
        }
        return found;
    }

    List<Sighting> all(String installation) {
        List<Node> owned = api.ownNodes();
        List<Node> unmarked =
                owned.stream().filter(node -> Marks.token(node).isEmpty()).toList();
        Set<String> unmarkedIds = unmarked.stream().map(Node::id).collect(toSet());
        Instant oldest = clock.instant().minus(STRANGER_KEPT);
        strangers
                .entrySet()
                .removeIf(each ->
                        !unmarkedIds.contains(each.getKey()) || each.getValue().isBefore(oldest));
        Stream<Sighting> marked =
                owned.stream().filter(node -> Marks.isOf(node, installation)).map(node -> of(Marks.token(node), node));
        return Stream.concat(marked, byTheirLogs(installation, unmarked).stream())
                .toList();
    }

    private List<Sighting> batch(String installation, List<String> tokens) {
        List<Sighting> found = new ArrayList<>();
        Set<String> unexplained = new LinkedHashSet<>(tokens);
        int unmarked = 0;
        for (Node node : api.machines(Operation.OBSERVE, "agent_name", tokens)) {
            if (!unexplained.remove(Marks.token(node))) {
                unmarked++;
            } else if (Marks.isOf(node, installation)) {
                found.add(of(Marks.token(node), node));
            }
        }
        // A crash fell between an allocation and its annotation. Only asking by one token says whose node that is.
        for (Iterator<String> rest = unexplained.iterator(); unmarked > 0 && rest.hasNext(); ) {
            String token = rest.next();
            Optional<Node> node = api.allocatedTo(Operation.OBSERVE, token, null);
            if (node.isPresent()) {
                found.add(of(token, node.get()));
                unmarked--;
            }
        }
        return found;
    }

    /** Finds allocations that landed after they were given up for lost, whose tokens nobody asks for any more. */
    private List<Sighting> byTheirLogs(String installation, List<Node> unmarked) {
        List<Sighting> found = new ArrayList<>();
        for (Node node : unmarked.stream()
                .filter(each -> !strangers.containsKey(each.id()))
                .limit(LOGS_A_ROUND)
                .toList()) {
            try {
                new Ownership(api)
                        .byItsLog(Operation.OBSERVE, node)
                        .filter(owner -> installation.equals(owner.installation()))
                        .map(owner -> of(owner.token(), node))
                        .ifPresentOrElse(found::add, () -> strangers.put(node.id(), clock.instant()));
            } catch (CloudException leftForTheNextRound) {
                // The marked nodes must be observed even if the event log cannot be read.
                break;
            }
        }
        return found;
    }
}
