package io.muster.simulator.azure.arm;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.cloud.Call;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Json;
import io.muster.simulator.store.Table;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The resource groups' contents. */
public final class Resources {
    private static final int MAX_TAGS = 50;

    private final Site site;
    private final Map<Kind, Table<Resource>> tables = new EnumMap<>(Kind.class);

    public Resources(Site site) {
        this.site = site;
        Stream.of(Kind.values())
                .forEach(kind -> tables.put(kind, site.store().table(kind.collection(), Resource.class)));
    }

    public Table<Resource> table(Kind kind) {
        return requireNonNull(tables.get(kind));
    }

    public Stream<Resource> all(Kind kind) {
        return table(kind).oldestFirst();
    }

    public Optional<Resource> find(Kind kind, String id) {
        return table(kind).find(Ids.key(id));
    }

    /** The resource that a call's path names. */
    public Optional<Resource> find(Kind kind, Call call) {
        return find(kind, kind.id(call.variable("group"), call.variable("name")));
    }

    public Resource named(Kind kind, Call call) {
        return find(kind, call).orElseThrow(() -> notFound(kind.type() + "/" + call.variable("name")));
    }

    public Resource named(Kind kind, String name) {
        return find(kind, kind.id(name)).orElseThrow(() -> notFound(kind.type() + "/" + name));
    }

    public Resource byId(String id) {
        return Stream.of(Kind.values())
                .flatMap(kind -> find(kind, id).stream())
                .findFirst()
                .orElseThrow(() -> notFound(id));
    }

    public Resource put(Resource resource) {
        if (find(resource.kind(), resource.id()).isEmpty()) {
            site.counters().increment(resource.kind().collection());
        }
        Resource stored = resource.kind() != Kind.NIC
                ? resource
                : resource.edit(copy -> {
                    copy.remove("etag");
                    copy.put("etag", "W/\"" + Site.fixedUuid(copy.toString()) + "\"");
                });
        return table(resource.kind()).put(Ids.key(resource.id()), stored);
    }

    public void remove(Resource resource) {
        table(resource.kind()).remove(Ids.key(resource.id()));
    }

    /** What a PUT asks for, once it has passed the checks that every kind has. */
    public static Resource requested(Kind kind, Call call) {
        String name = Ids.name(call.request().path());
        if (!(call.json() instanceof ObjectNode body)
                || !body.path("properties").isObject()) {
            throw new ArmError(
                    400, "InvalidRequestContent", "The request content was invalid and could not be deserialized.");
        }
        String location = body.path("location").asText("");
        if (location.isEmpty()) {
            throw new ArmError(400, "LocationRequired", "The location property is required for this definition.");
        }
        if (!location.replace(" ", "").equalsIgnoreCase(Ids.LOCATION)) {
            throw new ArmError(
                    400,
                    "LocationNotAvailableForResourceType",
                    "The provided location '" + location + "' is not available for resource type '" + kind.type()
                            + "'.");
        }
        if (!name.matches("[A-Za-z0-9]([\\w.-]*\\w)?") || name.length() > (kind == Kind.VM ? 64 : 80)) {
            throw new ArmError(400, "InvalidResourceName", "Resource name " + name + " is invalid.");
        }
        checkTags(Json.stringMap(body.path("tags")));
        return Resource.at(kind, kind.id(call.variable("group"), name), body, call.now());
    }

    static void checkTags(Map<String, String> tags) {
        if (tags.size() > MAX_TAGS) {
            throw new ArmError(
                    400,
                    "InvalidTagCount",
                    "Too many tags on the resource. Requested tag count is '" + tags.size()
                            + "'. Maximum number of tags allowed is '50'.");
        }
        tags.forEach((key, value) -> {
            if (!key.matches("[^<>%&\\\\?/]{1,512}")) {
                throw new ArmError(
                        400,
                        "InvalidTagNameCharacters",
                        "The tag names '" + key + "' have reserved characters '<,>,%,&,\\,?,/' or control characters.");
            }
            if (value.length() > 256) {
                throw new ArmError(
                        400,
                        "InvalidTagValueLength",
                        "Tag value too large. Following tag value '" + value + "' exceeded the maximum length.");
            }
        });
    }

    private static ArmError notFound(String what) {
        return new ArmError(
                404,
                "ResourceNotFound",
                "The Resource '" + what + "' under resource group '" + Ids.GROUP
                        + "' was not found. For more details please go to https://aka.ms/ARMResourceNotFoundFix");
    }
}
