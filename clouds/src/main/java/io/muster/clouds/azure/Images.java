package io.muster.clouds.azure;

import com.fasterxml.jackson.annotation.JsonAlias;
import io.muster.clouds.common.calls.ExpiringCache;
import io.muster.clouds.common.calls.Url;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.provisioning.cloud.CloudException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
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
    private static final Pattern GALLERY_VERSION =
            Pattern.compile("(?i)(.*/galleries/[^/]+/images/[^/]+)/versions/[^/]+");
    private static final Comparator<Version> BY_NUMBERS = Comparator.comparing(Version::numbers, Arrays::compare);

    /** A Marketplace image's name, in the form of a VM's {@code imageReference}. */
    record Urn(String publisher, String offer, String sku, String version) {
        static Optional<Urn> parse(String image) {
            return Optional.of(List.of(image.split(":", -1)))
                    .filter(parts -> parts.size() == 4)
                    .map(parts -> new Urn(parts.get(0), parts.get(1), parts.get(2), parts.get(3)));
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

    /** Those of a Marketplace version, a managed image, a gallery's version or its definition. Each has only some. */
    record Properties(
            @Nullable OsDisk osDiskImage,
            @Nullable List<DataDisk> dataDiskImages,
            @Nullable Storage storageProfile,
            @Nullable String osType,
            @Nullable String osState,
            @Nullable String hyperVGeneration,
            @Nullable String architecture,
            @Nullable List<Feature> features,
            @JsonAlias("purchasePlan") Image.@Nullable Plan plan,
            @Nullable String provisioningState,
            @Nullable Publishing publishingProfile) {}

    record Storage(
            @Nullable OsDisk osDisk,
            @JsonAlias("dataDiskImages") @Nullable List<DataDisk> dataDisks) {}

    record OsDisk(
            @JsonAlias("osType") @Nullable String operatingSystem,
            @Nullable String osState) {}

    record DataDisk(int lun) {}

    record Feature(@Nullable String name, @Nullable String value) {}

    record Publishing(
            @Nullable Boolean excludeFromLatest, @Nullable List<Region> targetRegions) {}

    record Region(String name, @Nullable Boolean excludeFromLatest) {}

    private final Arm arm;
    private final ExpiringCache<String, Image> images;

    Images(Arm arm) {
        this.arm = arm;
        images = new ExpiringCache<>(
                arm.account().calls().clock(),
                image -> FOUND,
                error -> Finding.NOT_FOUND.code().equals(error.code()) ? NOT_FOUND : Duration.ZERO);
    }

    void forget() {
        images.forget(any -> true);
    }

    Image resolve(String wanted, AzureOptions options) {
        Image image = images.get(
                wanted,
                () -> exact(wanted)
                        .flatMap(id -> read(Operation.CREATE, id).map(version -> describe(id, version)))
                        .orElseThrow(() -> CloudException.of(
                                Finding.NOT_FOUND,
                                Operation.CREATE,
                                "There is no image " + wanted + " in "
                                        + arm.account().location() + ".")));
        image.check(wanted, options);
        return image;
    }

    boolean exists(String id) {
        try {
            return read(Operation.OBSERVE, id).isPresent();
        } catch (CloudException e) {
            if ("ImageVersionDeprecated".equalsIgnoreCase(e.error().code())) {
                return false;
            }
            throw e;
        }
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

    private Optional<Version> read(Operation operation, String id) {
        Url url = Urn.parse(id)
                .map(urn -> arm.url(versionsOf(urn) + "/" + urn.version(), Arm.COMPUTE))
                .orElseGet(() ->
                        arm.url(id, id.toLowerCase(Locale.ROOT).contains("/galleries/") ? GALLERIES : Arm.COMPUTE));
        return arm.find(operation, url, Version.class);
    }

    private Image describe(String id, Version version) {
        List<Properties> said = Stream.concat(Stream.of(version), definitionOf(id).stream())
                .flatMap(each -> Stream.ofNullable(each.properties()))
                .toList();
        List<Storage> storage = all(said, Properties::storageProfile).toList();
        List<OsDisk> disks = Stream.concat(all(said, Properties::osDiskImage), all(storage, Storage::osDisk))
                .toList();
        String state = first(Stream.concat(all(said, Properties::osState), all(disks, OsDisk::osState)));
        return new Image(
                id,
                first(Stream.concat(all(said, Properties::osType), all(disks, OsDisk::operatingSystem))),
                Urn.parse(id).isPresent()
                        ? Boolean.FALSE
                        : state == null ? null : Boolean.valueOf(state.equalsIgnoreCase("Specialized")),
                first(all(said, Properties::hyperVGeneration)),
                first(all(said, Properties::architecture)),
                first(feature(said, "SecurityType")),
                first(all(said, Properties::plan)),
                feature(said, "DiskControllerTypes")
                        .anyMatch(types -> types.toLowerCase(Locale.ROOT).contains("nvme")),
                Stream.concat(all(said, Properties::dataDiskImages), all(storage, Storage::dataDisks))
                        .flatMap(List::stream)
                        .map(DataDisk::lun)
                        .sorted()
                        .toList());
    }

    /** A gallery keeps most of what it knows there. A role that may read only versions still serves for a plain image. */
    private Optional<Version> definitionOf(String id) {
        Matcher version = GALLERY_VERSION.matcher(id);
        try {
            return version.matches() ? read(Operation.CREATE, version.group(1)) : Optional.empty();
        } catch (CloudException e) {
            if (Objects.equals(e.error().status(), 403)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private static Stream<String> feature(List<Properties> said, String name) {
        return all(said, Properties::features)
                .flatMap(List::stream)
                .filter(feature -> name.equalsIgnoreCase(feature.name()))
                .flatMap(feature -> Stream.ofNullable(feature.value()));
    }

    private static <S, T> Stream<T> all(List<S> sources, Function<S, @Nullable T> field) {
        return sources.stream().flatMap(source -> Stream.ofNullable(field.apply(source)));
    }

    private static <T> @Nullable T first(Stream<T> values) {
        return values.findFirst().orElse(null);
    }

    private String versionsOf(Urn urn) {
        return arm.account()
                .inLocation(
                        "Microsoft.Compute",
                        "publishers/" + urn.publisher() + "/artifacttypes/vmimage/offers/" + urn.offer() + "/skus/"
                                + urn.sku() + "/versions");
    }
}
