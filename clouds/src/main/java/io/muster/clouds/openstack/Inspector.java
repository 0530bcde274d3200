package io.muster.clouds.openstack;

import static java.util.Objects.requireNonNullElseGet;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import io.muster.clouds.common.calls.WireJson;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Instance;
import io.muster.core.event.Launch;
import io.muster.core.event.Traits;
import io.muster.core.spec.Hardware;
import io.muster.core.spec.Placement;
import io.muster.provisioning.cloud.Adoption;
import io.muster.provisioning.cloud.CloudException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what a server that is to be adopted is made of. */
record Inspector(
        Keystone keystone,
        Api nova,
        Servers servers,
        Flavors flavors,
        Images images,
        Networks networks,
        Ports ports,
        Cinder cinder,
        Listed listed) {
    /** Nova allows 50, and Muster needs two. */
    private static final int MOST_OTHER_TAGS = 48;

    private static final Set<String> WITHOUT_TAG_CHANGES = Set.of("ERROR", "SHELVED", "SHELVED_OFFLOADED", "RESCUE");
    private static final Set<String> NOT_WHOLE = Set.of("BUILD", "UNKNOWN");

    record One(Whole server) {}

    record Page(
            @JsonProperty("servers") List<Whole> items,
            @JsonProperty("servers_links") @Nullable List<Api.Link> links) implements Api.Page<Whole> {
        @Override
        public boolean hasNext() {
            return Api.Link.leadsOn(links);
        }
    }

    /** A server as Nova sent it, to be read as a {@link Server} and as a {@link Makeup}. */
    static final class Whole implements Api.Item {
        private final JsonNode json;

        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        Whole(JsonNode json) {
            this.json = json;
        }

        @Override
        public String id() {
            return json.path("id").asText();
        }

        <T> T as(Class<T> type) {
            return WireJson.read(json.toString(), type)
                    .orElseThrow(() -> CloudException.of(
                            Finding.MALFORMED_REPLY,
                            Operation.CREATE,
                            "Nova answered with a body that is not the JSON expected"));
        }
    }

    /** What lists have shown of several servers at once, by the server's id. */
    record Listed(Map<String, Whole> servers, Map<String, List<Ports.Port>> ports) {
        static final Listed NONE = new Listed(Map.of(), Map.of());
    }

    /**
     * What {@link Server} leaves out, since no list needs it.
     *
     * @param image the empty string if the server boots from a volume
     */
    record Makeup(
            @JsonProperty("tenant_id") String projectId,
            Flavor flavor,
            JsonNode image,
            @JsonProperty("key_name") @Nullable String keyName) {}

    /** A copy from when the server was made, without the id. */
    record Flavor(@JsonProperty("original_name") String name, int vcpus, int ram) {}

    static Adoption.Candidate candidate(Server server) {
        return new Adoption.Candidate(
                server.id(), server.name(), server.status(), Marks.installationIn(server.allTags()), server.token());
    }

    Inspector afterReading(List<String> ids) {
        Map<String, Whole> found = new Pager<>(
                        nova, Operation.OBSERVE, nova.url(Operation.OBSERVE, "servers", "detail"), Page.class)
                .findAll(Set.copyOf(ids));
        return new Inspector(
                keystone,
                nova,
                servers,
                flavors,
                images,
                networks,
                ports,
                cinder,
                new Listed(found, ports.ofEach(List.copyOf(found.keySet()))));
    }

    Optional<Whole> read(Operation operation, String id) {
        return Optional.ofNullable(listed.servers().get(id))
                .or(() -> nova.find(operation, nova.url(operation, "servers", id), One.class)
                        .map(One::server));
    }

    Optional<Adoption.Found> inspect(String id) {
        if (!Lookups.mayBeId(id)) {
            return Optional.empty();
        }
        return read(Operation.CREATE, id)
                .flatMap(whole -> Optional.of(whole.as(Server.class))
                        .filter(server -> !server.isEnding())
                        .map(server -> {
                            checkState(server);
                            return found(server, whole.as(Makeup.class));
                        }));
    }

    private static void checkState(Server server) {
        if (NOT_WHOLE.contains(server.status())) {
            throw CloudException.of(
                    Finding.NOT_READY,
                    Operation.CREATE,
                    "Server " + server.id() + " is " + server.status()
                            + ", and can be adopted once Nova shows all of it.");
        }
        if (WITHOUT_TAG_CHANGES.contains(server.status())) {
            throw Adoption.refusal(server.id(), "Nova lets nobody tag a server that is " + server.status());
        }
        if (server.allTags().stream().filter(tag -> !Marks.isMark(tag)).count() > MOST_OTHER_TAGS) {
            throw Adoption.refusal(server.id(), "it has no room for two more tags");
        }
    }

    private Adoption.Found found(Server server, Makeup makeup) {
        // An administrator can read any server by its id, and lists only the project's own.
        if (!makeup.projectId().equals(nova.projectId())) {
            throw Adoption.refusal(server.id(), "it is in another project than the account's");
        }
        Instance instance = server.instance();
        List<Ports.Port> plugged = requireNonNullElseGet(
                listed.ports().get(server.id()), () -> ports.of(Operation.CREATE, server.id(), null));
        List<Cinder.Detail> volumes = volumesOf(server);
        String localImage = makeup.image().path("id").textValue();
        Optional<Cinder.Detail> root = volumes.stream().findFirst().filter(first -> localImage == null);
        Optional<Cinder.Source> image = localImage == null
                ? root.map(Cinder.Detail::source)
                : Optional.of(
                        new Cinder.Source(localImage, images.nameOf(localImage).orElse(null)));
        Flavor flavor = makeup.flavor();
        List<String> sizeNames = namesOf(flavor);
        List<String> networkNames = networksOf(plugged);
        Traits traits = new Traits(
                image.map(Inspector::namesOf).orElse(List.of()),
                sizeNames,
                new Hardware(flavor.vcpus(), flavor.ram()),
                networkNames,
                groupsOf(plugged),
                makeup.keyName(),
                instance.publicAddress() != null,
                disks(server, volumes, root));
        Launch launch = new Launch(
                keystone.identity(),
                new Placement(
                        flavor.name(),
                        instance.zone(),
                        networkNames.stream().findFirst().orElse(null)),
                image.map(Cinder.Source::id).orElse(null),
                new Ids(sizeNames.get(sizeNames.size() - 1), null, null, List.of(), null).asMap(),
                Map.of(),
                true);
        return new Adoption.Found(candidate(server), instance, launch, traits);
    }

    /** The id of a deleted image is left out too, or a spec that gives its name would seem to differ. */
    private static List<String> namesOf(Cinder.Source image) {
        return image.id() == null || image.name() == null ? List.of() : List.of(image.name(), image.id());
    }

    /** The name, and then the id if the flavor still exists. */
    private List<String> namesOf(Flavor flavor) {
        Stream<String> ids = flavors.all().stream()
                .filter(each -> each.name().equals(flavor.name()))
                .map(Flavors.Flavor::id);
        return Stream.concat(Stream.of(flavor.name()), ids).distinct().toList();
    }

    private List<String> networksOf(List<Ports.Port> plugged) {
        Stream<String> networkIds = plugged.stream().flatMap(port -> Stream.ofNullable(port.networkId()));
        Stream<String> subnetIds =
                plugged.stream().flatMap(port -> port.fixedIps().stream()).map(Ports.FixedIp::subnetId);
        return Stream.concat(namesOf("networks", networkIds), namesOf("subnets", subnetIds))
                .flatMap(List::stream)
                .toList();
    }

    private List<List<String>> groupsOf(List<Ports.Port> plugged) {
        return namesOf("security-groups", plugged.stream().flatMap(port -> port.groupIds().stream()))
                .toList();
    }

    private Stream<List<String>> namesOf(String collection, Stream<String> ids) {
        return ids.distinct().sorted().map(id -> networks.namesOf(collection, id));
    }

    private List<Cinder.Detail> volumesOf(Server server) {
        return server.volumes() == null || server.volumes().isEmpty()
                ? List.of()
                : servers.volumeIds(Operation.CREATE, server.id()).stream()
                        .flatMap(id -> cinder.byId(Operation.CREATE, id).stream())
                        .toList();
    }

    /** A kept volume that a stray still has is no part of it. */
    private static List<Traits.Disk> disks(Server server, List<Cinder.Detail> volumes, Optional<Cinder.Detail> root) {
        List<String> goWithServer = server.ownVolumeIds();
        return volumes.stream()
                .filter(volume -> !volume.isKept())
                .map(volume -> new Traits.Disk(
                        volume.id(),
                        volume.size(),
                        root.equals(Optional.of(volume)),
                        goWithServer.contains(volume.id())))
                .toList();
    }
}
