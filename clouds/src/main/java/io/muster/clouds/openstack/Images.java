package io.muster.clouds.openstack;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.muster.clouds.common.calls.ExpiringCache;
import io.muster.clouds.common.calls.Url;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.text.Texts;
import io.muster.provisioning.cloud.CloudException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Glance's images, by name or id. */
final class Images {
    private static final Set<String> DEAD = Set.of("killed", "deleted", "pending_delete");
    private static final int MOST_SUGGESTED = 100;

    record Image(
            String id,
            @Nullable String name,
            String status,
            @Nullable String owner,
            @JsonProperty("created_at") Instant createdAt,
            @JsonProperty("min_ram") @Nullable Long leastMemoryMib,
            @JsonProperty("min_disk") @Nullable Long leastDiskGb,
            @Nullable Long size,
            @JsonProperty("virtual_size") @Nullable Long virtualSize)
            implements Lookups.Thing {
        boolean exists() {
            return !DEAD.contains(status);
        }

        boolean fitsMemory(long memoryMib) {
            return leastMemoryMib == null || leastMemoryMib <= memoryMib;
        }

        boolean fitsDisk(long diskGb) {
            return (leastDiskGb == null || leastDiskGb <= diskGb)
                    && Stream.of(size, virtualSize).allMatch(bytes -> bytes == null || bytes <= diskGb << 30);
        }
    }

    record Page(
            @JsonProperty("images") List<Image> items,
            @Nullable String next) implements Api.Page<Image> {
        @Override
        public boolean hasNext() {
            return next != null;
        }
    }

    private final Api glance;
    private final ExpiringCache<String, Image> resolved;
    private final ExpiringCache<String, Optional<String>> names;

    Images(Api glance, InstantSource clock) {
        this.glance = glance;
        resolved = Lookups.memo(clock);
        names = Lookups.memo(clock);
    }

    Image resolve(String wanted) {
        return resolved.get(
                wanted,
                () -> (Lookups.mayBeId(wanted) ? byId(Operation.CREATE, wanted) : Optional.<Image>empty())
                        .or(() -> newest(wanted, named(wanted)))
                        .or(() -> newest(wanted, named(wanted).query("os_hidden", true)))
                        .orElseThrow(() -> notFound(wanted)));
    }

    boolean exists(String id) {
        boolean exists = byId(Operation.OBSERVE, id).isPresent();
        if (!exists) {
            resolved.forget(image -> image.id().equals(id));
        }
        return exists;
    }

    /** Empty if the image is gone. */
    Optional<String> nameOf(String id) {
        return names.get(id, () -> byId(Operation.CREATE, id).map(Image::name));
    }

    void forget() {
        resolved.forget(image -> true);
        names.forget(name -> true);
    }

    private Optional<Image> byId(Operation operation, String id) {
        return glance.find(operation, glance.url(operation, "images", id), Image.class)
                .filter(Image::exists);
    }

    /** The newest that is active. Failing that, one that may yet be, so that the machine waits for it and does not fail. */
    private Optional<Image> newest(String name, Url list) {
        return glance.all(Operation.CREATE, list, Page.class).stream()
                .filter(image -> name.equals(image.name()) && image.exists())
                .max(Comparator.comparing((Image image) -> image.status().equals("active"))
                        .thenComparing(Image::createdAt)
                        .thenComparing(Image::id));
    }

    /** Without the {@code eq:}, Glance would take all before a colon in the name for an operator. */
    private Url named(String name) {
        return glance.url(Operation.CREATE, "images").query("name", "eq:" + name);
    }

    /** Anybody can offer an image under any name, so a name never picks one of those. */
    private Optional<String> offeredByAnother(String name) {
        return newest(name, named(name).query("visibility", "community"))
                .map(image -> "Project " + image.owner()
                        + " offers a community image of that name. If you trust it, give its id, " + image.id())
                .or(() -> newest(name, named(name).query("visibility", "shared").query("member_status", "all"))
                        .map(image -> "Project " + image.owner()
                                + " has shared one of that name. Accept it, or give its id, " + image.id()));
    }

    private CloudException notFound(String wanted) {
        Optional<String> offered = offeredByAnother(wanted);
        if (offered.isPresent()) {
            return CloudException.of(
                    Finding.NOT_FOUND,
                    Operation.CREATE,
                    "No listed image has the name or id " + Texts.quoted(wanted) + ". " + offered.get());
        }
        Url some = glance.url(Operation.CREATE, "images").query("limit", MOST_SUGGESTED);
        return Lookups.notFound(
                "image", wanted, glance.get(Operation.CREATE, some, Page.class).items());
    }
}
