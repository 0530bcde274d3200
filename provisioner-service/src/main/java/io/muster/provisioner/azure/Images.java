package io.muster.provisioner.azure;

import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Launch;
import io.muster.core.spec.AzureOptions;
import io.muster.core.text.Json;
import io.muster.provisioner.calls.Memo;
import io.muster.provisioner.calls.Url;
import io.muster.provisioner.cloud.CloudException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Marketplace, gallery and managed images. "Latest" is frozen to a version, so that an attempt means one image. */
final class Images {
    private static final Duration FOUND = Duration.ofSeconds(30);
    /** Short, since whoever reads "not found" soon adds the image and retries. */
    private static final Duration NOT_FOUND = Duration.ofSeconds(2);

    private static final String GALLERIES = "2024-03-03";
    private static final Pattern GALLERY_LATEST =
            Pattern.compile("(?i)(.*/galleries/[^/]+/images/[^/]+)(/versions/latest)?");
    private static final Comparator<Version> BY_NUMBERS = Comparator.comparing(Version::numbers, Arrays::compare);

    /** Its {@code os} is known for a Marketplace image. */
    record Image(String id, @Nullable String os, @Nullable Plan plan) {}

    /** A Marketplace image's name, in the form of a VM's {@code imageReference}. */
    record Urn(String publisher, String offer, String sku, String version) {
        static Optional<Urn> parse(String image) {
            return Optional.of(List.of(image.split(":", -1)))
                    .filter(parts -> parts.size() == 4)
                    .map(parts -> new Urn(parts.get(0), parts.get(1), parts.get(2), parts.get(3)));
        }
    }

    /** The terms that a VM must name to use some Marketplace images. */
    record Plan(String publisher, String product, String name) {
        private static final String KEY = "plan";

        static Optional<Plan> frozenIn(Launch launch) {
            return Optional.ofNullable(launch.ids().get(KEY)).map(json -> Json.read(json, Plan.class));
        }

        Map<String, String> frozen() {
            return Map.of(KEY, Json.write(this));
        }
    }

    record Versions(List<Version> value, @Nullable String nextLink) implements Arm.Page<Version> {}

    record Version(String name, @Nullable Properties properties) {
        long[] numbers() {
            return Stream.of(name.split("\\.", -1))
                    .mapToLong(part -> part.matches("[0-9]{1,18}") ? Long.parseLong(part) : 0)
                    .toArray();
        }
    }

    record Properties(
            @Nullable OsDisk osDiskImage,
            @Nullable Plan plan,
            @Nullable String provisioningState,
            @Nullable Publishing publishingProfile) {}

    record OsDisk(@Nullable String operatingSystem) {}

    record Publishing(
            @Nullable Boolean excludeFromLatest, @Nullable List<Region> targetRegions) {}

    record Region(String name, @Nullable Boolean excludeFromLatest) {}

    private final Arm arm;
    private final Memo<String, Image> images;

    Images(Arm arm) {
        this.arm = arm;
        images = new Memo<>(
                arm.account().calls().clock(),
                image -> FOUND,
                error -> Finding.NOT_FOUND.code().equals(error.code()) ? NOT_FOUND : Duration.ZERO);
    }

    void forget() {
        images.forget(any -> true);
    }

    Image resolve(String wanted, AzureOptions.Os os) {
        Image image = images.get(
                wanted,
                () -> exact(wanted)
                        .flatMap(id -> read(Operation.CREATE, id))
                        .orElseThrow(() -> CloudException.of(
                                Finding.NOT_FOUND,
                                Operation.CREATE,
                                "There is no image " + wanted + " in "
                                        + arm.account().location() + ".")));
        if (image.os() != null && !image.os().equalsIgnoreCase(os.id())) {
            throw CloudException.of(
                    Finding.NOT_FOUND,
                    Operation.CREATE,
                    "Image " + wanted + " is for " + image.os() + ", and `azure.os` is " + os.id() + ".");
        }
        return image;
    }

    boolean exists(String id) {
        return read(Operation.OBSERVE, id).isPresent();
    }

    private Optional<String> exact(String wanted) {
        Optional<Urn> latest = Urn.parse(wanted).filter(urn -> urn.version().equalsIgnoreCase("latest"));
        if (latest.isPresent()) {
            return arm.find(Operation.CREATE, arm.url(versionsOf(latest.get()), Arm.COMPUTE), Version[].class)
                    .flatMap(versions -> Stream.of(versions).max(BY_NUMBERS))
                    .map(newest -> wanted.substring(0, wanted.lastIndexOf(':') + 1) + newest.name());
        }
        Matcher gallery = GALLERY_LATEST.matcher(wanted);
        if (!gallery.matches()) {
            return Optional.of(wanted);
        }
        String versions = gallery.group(1) + "/versions";
        return arm.list(Operation.CREATE, arm.url(versions, GALLERIES), Versions.class).stream()
                .filter(this::countsAsLatest)
                .max(BY_NUMBERS)
                .map(newest -> versions + "/" + newest.name());
    }

    private boolean countsAsLatest(Version version) {
        return Optional.ofNullable(version.properties())
                .filter(properties -> "Succeeded".equalsIgnoreCase(properties.provisioningState()))
                .map(Properties::publishingProfile)
                .filter(publishing -> !Boolean.TRUE.equals(publishing.excludeFromLatest()))
                .map(Publishing::targetRegions)
                .stream()
                .flatMap(List::stream)
                .anyMatch(region ->
                        arm.account().isAt(region.name()) && !Boolean.TRUE.equals(region.excludeFromLatest()));
    }

    private Optional<Image> read(Operation operation, String id) {
        Url url = Urn.parse(id)
                .map(urn -> arm.url(versionsOf(urn) + "/" + urn.version(), Arm.COMPUTE))
                .orElseGet(() ->
                        arm.url(id, id.toLowerCase(Locale.ROOT).contains("/galleries/") ? GALLERIES : Arm.COMPUTE));
        return arm.find(operation, url, Version.class).map(version -> {
            Optional<Properties> properties = Optional.ofNullable(version.properties());
            return new Image(
                    id,
                    properties
                            .map(Properties::osDiskImage)
                            .map(OsDisk::operatingSystem)
                            .orElse(null),
                    properties.map(Properties::plan).orElse(null));
        });
    }

    private String versionsOf(Urn urn) {
        return arm.account()
                .inLocation(
                        "Microsoft.Compute",
                        "publishers/" + urn.publisher() + "/artifacttypes/vmimage/offers/" + urn.offer() + "/skus/"
                                + urn.sku() + "/versions");
    }
}
