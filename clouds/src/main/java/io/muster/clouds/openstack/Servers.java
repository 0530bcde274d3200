package io.muster.clouds.openstack;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.muster.clouds.common.calls.Call;
import io.muster.clouds.common.calls.Url;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.text.Batches;
import io.muster.provisioning.cloud.CloudException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Nova's calls on servers. */
final class Servers {
    /** Keeps a list's address near 2 KB, which any proxy passes. */
    private static final int MOST_TOKENS_IN_A_FILTER = 32;

    record One(Server server) {}

    record Page(
            @JsonProperty("servers") List<Server> items,
            @JsonProperty("servers_links") @Nullable List<Api.Link> links) implements Api.Page<Server> {
        @Override
        public boolean hasNext() {
            return Api.Link.leadsOn(links);
        }
    }

    record Summaries(List<Summary> servers) {}

    record Summary(String id, @Nullable String status) {}

    record Create(NewServer server) {}

    record Created(Summary server) {}

    record Metadata(Map<String, String> metadata) {}

    record ForceDelete(Map<String, String> forceDelete) {}

    record Attachments(List<Attachment> volumeAttachments) {}

    record Attachment(String volumeId, @Nullable String device) {}

    record Attach(Attachment volumeAttachment) {}

    private final Api nova;
    private final Microversions versions;

    Servers(Api nova, Microversions versions) {
        this.nova = nova;
        this.versions = versions;
    }

    String create(NewServer server, List<String> secrets) {
        Call call = Call.of(Operation.CREATE, "POST", nova.url(Operation.CREATE, "servers"))
                .withJson(new Create(server));
        return nova.send(call.concealing(secrets)).json(Created.class).server().id();
    }

    Optional<Server> byId(Operation operation, String id) {
        return nova.find(operation, nova.url(operation, "servers", id), One.class)
                .map(One::server);
    }

    /** The project's servers, whoever made them. */
    List<Server> all() {
        return nova.all(Operation.OBSERVE, details(Operation.OBSERVE), Page.class);
    }

    /** Those with all of the tags. */
    List<Server> tagged(Operation operation, List<String> tags) {
        return list(operation, details(operation).query("tags", String.join(",", tags)), tags);
    }

    /**
     * The installation's servers that have one of the tokens, or all of them if there is none. What is waited for is mostly new, and so on the
     * first pages. It reads pages only while asking for the rest by token would take more calls than it has spent, so a look at a few costs
     * the same however many servers there are.
     */
    Collection<Server> ofAttempts(String installation, Set<String> tokens) {
        List<String> ours = List.of(Marks.installationTag(installation));
        Map<String, Server> found = new LinkedHashMap<>();
        Set<String> missing = new HashSet<>(tokens);
        Pager<Server> pages =
                new Pager<>(nova, Operation.OBSERVE, details(Operation.OBSERVE).query("tags", ours.get(0)), Page.class);
        for (int calls = 1;
                pages.hasNext() && (tokens.isEmpty() || missing.size() > calls * MOST_TOKENS_IN_A_FILTER);
                calls++) {
            for (Server server : pages.next()) {
                if (server.existsWith(ours) && (tokens.isEmpty() || tokens.contains(server.token()))) {
                    found.put(server.id(), server);
                    missing.remove(server.token());
                }
            }
        }
        List<String> rest = pages.hasNext() ? List.copyOf(missing) : List.of();
        for (List<String> some : Batches.of(rest, MOST_TOKENS_IN_A_FILTER)) {
            withAnyToken(installation, some).forEach(server -> found.put(server.id(), server));
        }
        return found.values();
    }

    /** By id, those of the servers that a list of changes shows. It has deleted ones too. */
    Map<String, Server> changedSince(Instant time, Set<String> ids) {
        return new Pager<>(
                        nova,
                        Operation.DESTROY,
                        details(Operation.DESTROY).query("changes-since", time.truncatedTo(ChronoUnit.SECONDS)),
                        Page.class)
                .findAll(ids);
    }

    /** The installation's servers that have any of the tokens. */
    private List<Server> withAnyToken(String installation, List<String> tokens) {
        String tags = tokens.stream().sorted().map(Marks::tokenTag).collect(joining(","));
        Url url = details(Operation.OBSERVE).query("tags-any", tags);
        return list(Operation.OBSERVE, url, List.of(Marks.installationTag(installation)));
    }

    /**
     * Like {@link #tagged}, with soft-deleted servers, which only a list of changes shows. That list can lack a new
     * server that nothing has changed yet.
     */
    List<Server> taggedOrSoftDeleted(List<String> tags) {
        Url url =
                details(Operation.DESTROY).query("tags", String.join(",", tags)).query("changes-since", Instant.EPOCH);
        return list(Operation.DESTROY, url, tags);
    }

    /** A filtered list silently skips a cell that is down. Only a bare one shows its servers, first and with no tags. */
    void requireAllCellsUp(Operation operation) {
        if (versions.inUse(operation) >= Microversions.DOWN_CELLS_SHOWN
                && nova.get(operation, nova.url(operation, "servers"), Summaries.class).servers().stream()
                        .anyMatch(server -> "UNKNOWN".equals(server.status()))) {
            throw CloudException.of(
                    Finding.CONNECTION_FAILED,
                    operation,
                    "Nova cannot reach one of its cells, and the server may be in it");
        }
    }

    void relabel(String id, Map<String, String> before, Map<String, String> after) {
        Url metadata = nova.url(Operation.CONFIGURE, "servers", id, "metadata");
        // Key by key, since replacing the whole would drop what others have set.
        before.keySet().stream()
                .filter(key -> !after.containsKey(key))
                .forEach(key -> nova.delete(Operation.CONFIGURE, metadata.path(key)));
        if (!after.isEmpty()) {
            nova.post(Operation.CONFIGURE, metadata, new Metadata(after));
        }
    }

    void addTag(String id, String tag) {
        nova.send(Call.of(Operation.CONFIGURE, "PUT", nova.url(Operation.CONFIGURE, "servers", id, "tags", tag)));
    }

    void removeTag(String id, String tag) {
        nova.delete(Operation.CONFIGURE, nova.url(Operation.CONFIGURE, "servers", id, "tags", tag));
    }

    /** Nova never deletes a volume that is attached in this way. */
    void attach(String id, String volumeId) {
        nova.post(
                Operation.CONFIGURE, attachments(Operation.CONFIGURE, id), new Attach(new Attachment(volumeId, null)));
    }

    /** In the order of their devices, which for those of a create is the order that it gave. */
    List<String> volumeIds(Operation operation, String id) {
        // vdaa comes after vdz.
        Comparator<String> byDevice = Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());
        return nova.get(operation, attachments(operation, id), Attachments.class).volumeAttachments().stream()
                .sorted(Comparator.comparing(Attachment::device, Comparator.nullsLast(byDevice)))
                .map(Attachment::volumeId)
                .toList();
    }

    void delete(String id) {
        nova.delete(Operation.DESTROY, nova.url(Operation.DESTROY, "servers", id));
    }

    /** Ends a soft-deleted server, which keeps its ports and volumes until then. */
    void forceDelete(String id) {
        Url action = nova.url(Operation.DESTROY, "servers", id, "action");
        nova.sendUnlessAbsent(Call.of(Operation.DESTROY, "POST", action).withJson(new ForceDelete(Map.of())));
    }

    private Url attachments(Operation operation, String id) {
        return nova.url(operation, "servers", id, "os-volume_attachments");
    }

    private Url details(Operation operation) {
        return nova.url(operation, "servers", "detail");
    }

    private List<Server> list(Operation operation, Url url, List<String> requiredTags) {
        return nova.all(operation, url, Page.class).stream()
                .filter(server -> server.existsWith(requiredTags))
                .toList();
    }
}
