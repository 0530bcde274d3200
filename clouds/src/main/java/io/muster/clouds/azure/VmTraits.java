package io.muster.clouds.azure;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.event.Traits;
import io.muster.core.spec.Hardware;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes a VM in the words of a fleet file. Its {@code nics} have the primary one first. */
record VmTraits(Resource vm, List<Resource> nics, PartReader reader) {
    private static final Pattern SUBNET = Pattern.compile("(?i)(.*/virtualNetworks/([^/]+))/subnets/([^/]+)");
    private static final Pattern GALLERY_IMAGE =
            Pattern.compile("(?i)(.*/galleries/[^/]+/images/[^/]+)(/versions/[^/]+)?");

    Traits with(@Nullable Hardware hardware) {
        Resource main = nics.get(0);
        return new Traits(
                inBothCases(imageNames().stream()),
                inBothCases(size().stream()),
                hardware,
                inBothCases(subnets().flatMap(VmTraits::subnetNames)),
                Stream.ofNullable(main.properties().networkSecurityGroup())
                        .map(group -> inBothCases(
                                Stream.of(group.id().substring(group.id().lastIndexOf('/') + 1), group.id())))
                        .toList(),
                sshKey().orElse(null),
                main.configurations().stream().anyMatch(each -> each.publicIPAddress() != null),
                vm.disks().stream().map(this::disk).toList());
    }

    Optional<String> size() {
        return Optional.ofNullable(vm.properties().hardwareProfile()).map(Profiles.Hardware::vmSize);
    }

    Stream<String> subnets() {
        return nics.stream()
                .flatMap(nic -> nic.configurations().stream())
                .flatMap(each -> Stream.ofNullable(each.subnet()))
                .map(Resource.Reference::id);
    }

    /** Only a Marketplace image's, since the account may have no right to see whether any other still exists. */
    Optional<String> imageId() {
        return imageNames().stream()
                .findFirst()
                .filter(name -> Images.Urn.parse(name).isPresent()
                        && AzureProvider.IMAGE.matcher(name).matches()
                        && !name.endsWith(":latest"));
    }

    /** The most exact comes first. Whichever version it has was the latest once. */
    private List<String> imageNames() {
        Profiles.ImageReference image = Optional.ofNullable(vm.properties().storageProfile())
                .map(Profiles.Storage::imageReference)
                .orElse(null);
        if (image == null) {
            return List.of();
        }
        Stream<String> versions =
                Stream.of(image.exactVersion(), image.version(), "latest").filter(Objects::nonNull);
        if (image.id() == null) {
            return image.publisher() == null
                    ? List.of()
                    : versions.map(version ->
                                    image.publisher() + ":" + image.offer() + ":" + image.sku() + ":" + version)
                            .toList();
        }
        Matcher gallery = GALLERY_IMAGE.matcher(image.id());
        return gallery.matches()
                ? Stream.concat(
                                Stream.of(image.id(), gallery.group(1)),
                                versions.map(version -> gallery.group(1) + "/versions/" + version))
                        .toList()
                : List.of(image.id());
    }

    private static Stream<String> subnetNames(String id) {
        Matcher parts = SUBNET.matcher(id);
        return parts.matches()
                ? Stream.of(parts.group(2) + "/" + parts.group(3), parts.group(3), parts.group(2), id, parts.group(1))
                : Stream.of(id);
    }

    /** Unknown if it has several. */
    private Optional<String> sshKey() {
        return Optional.ofNullable(vm.properties().osProfile())
                .map(Profiles.Guest::linuxConfiguration)
                .map(Profiles.Linux::ssh)
                .map(Profiles.Ssh::publicKeys)
                .filter(keys -> keys.size() == 1)
                .map(keys -> keys.get(0).keyData())
                .map(String::strip);
    }

    private Traits.Disk disk(Profiles.Disk disk) {
        Optional<Integer> sizeGb = Optional.ofNullable(disk.diskSizeGB())
                .or(() -> disk.part()
                        .flatMap(reader::read)
                        .map(read -> read.properties().diskSizeGB()));
        return new Traits.Disk(
                disk.part().map(Part::id).orElse(requireNonNullElse(disk.name(), "unnamed")),
                sizeGb.orElse(null),
                disk.lun() == null,
                disk.goesWithVm());
    }

    /** Azure ignores case, and the comparison with a spec does not. */
    private static List<String> inBothCases(Stream<String> names) {
        return names.flatMap(name -> Stream.of(name, name.toLowerCase(Locale.ROOT)))
                .distinct()
                .toList();
    }
}
