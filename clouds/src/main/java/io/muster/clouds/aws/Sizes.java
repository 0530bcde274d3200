package io.muster.clouds.aws;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.muster.clouds.common.calls.ExpiringCache;
import io.muster.core.diagnosis.Operation;
import io.muster.core.spec.Choices;
import io.muster.core.spec.Hardware;
import io.muster.core.spec.MachineSpec;
import io.muster.provisioning.cloud.SizeCatalog;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.ec2.model.ArchitectureValues;
import software.amazon.awssdk.services.ec2.model.BootModeValues;
import software.amazon.awssdk.services.ec2.model.DescribeInstanceTypeOfferingsResponse;
import software.amazon.awssdk.services.ec2.model.DescribeInstanceTypesResponse;
import software.amazon.awssdk.services.ec2.model.EnaSupport;
import software.amazon.awssdk.services.ec2.model.Image;
import software.amazon.awssdk.services.ec2.model.InstanceTypeInfo;
import software.amazon.awssdk.services.ec2.model.InstanceTypeOffering;
import software.amazon.awssdk.services.ec2.model.LocationType;
import software.amazon.awssdk.services.ec2.model.Subnet;

/** Chooses instance types by their cores and memory. */
final class Sizes implements SizeCatalog {
    /** A region has about ten pages of types, and gains a few a month. So not even a plan reads them anew. */
    private static final Duration MEMORY = Duration.ofHours(1);

    private static final int TYPES_A_PAGE = 100;
    private static final Pattern GENERATION = Pattern.compile("[0-9]{1,3}");

    /** The compute, general and memory families, with no more than a letter for the processor. Extras cost more. */
    private static final Pattern PLAIN = Pattern.compile("[cmrt][0-9]+[aig]?\\..+");

    private static final Comparator<InstanceTypeInfo> SMALLEST_FIRST = Comparator.comparing(
                    (InstanceTypeInfo type) -> type.vCpuInfo().defaultVCpus())
            .thenComparing(type -> type.memoryInfo().sizeInMiB())
            .thenComparing(type -> !PLAIN.matcher(type.instanceTypeAsString()).matches())
            .thenComparing(type -> Boolean.TRUE.equals(type.burstablePerformanceSupported()))
            .thenComparing(Sizes::generation, Comparator.reverseOrder())
            .thenComparing(InstanceTypeInfo::instanceTypeAsString);

    private final Api api;
    private final Catalog catalog;
    private final ExpiringCache<Operation, List<InstanceTypeInfo>> types;
    private final ExpiringCache<String, List<String>> offerings;

    Sizes(Api api, Catalog catalog, InstantSource clock) {
        this.api = api;
        this.catalog = catalog;
        types = memo(clock);
        offerings = memo(clock);
    }

    @Override
    public List<String> fitting(MachineSpec spec) {
        Hardware needed = requireNonNull(spec.choices().hardware());
        AwsOptions options = (AwsOptions) spec.build().options();
        Image image = catalog.images().find(requireNonNull(spec.build().image()), options.imageOwner(), null);
        List<String> zones = zones(spec.choices());
        Set<String> offered = zones.stream()
                .flatMap(zone -> offerings.get(zone, () -> offeredIn(zone)).stream())
                .collect(toSet());
        return types.get(Operation.CREATE, this::ordinaryTypes).stream()
                .filter(type -> needed.isMetBy(
                        type.vCpuInfo().defaultVCpus(), type.memoryInfo().sizeInMiB()))
                .filter(type -> allows(type.supportedUsageClassesAsStrings(), options.spot() ? "spot" : "on-demand"))
                .filter(type -> canBoot(type, image))
                .map(InstanceTypeInfo::instanceTypeAsString)
                .filter(type -> zones.isEmpty() || offered.contains(type))
                .toList();
    }

    /** A subnet lies in one zone, so a spec that names subnets and no zone names zones all the same. */
    private List<String> zones(Choices choices) {
        return choices.zones().isEmpty()
                ? choices.networks().stream()
                        .flatMap(name -> catalog.subnetsCalled(name).stream())
                        .map(Subnet::availabilityZone)
                        .distinct()
                        .toList()
                : choices.zones();
    }

    private static boolean canBoot(InstanceTypeInfo type, Image image) {
        String usualMode = image.architecture() == ArchitectureValues.ARM64 ? "uefi" : "legacy-bios";
        boolean lacksDriver = Boolean.FALSE.equals(image.enaSupport())
                && type.networkInfo() != null
                && type.networkInfo().enaSupport() == EnaSupport.REQUIRED;
        return type.processorInfo().supportedArchitecturesAsStrings().contains(image.architectureAsString())
                && allows(type.supportedVirtualizationTypesAsStrings(), image.virtualizationTypeAsString())
                && (image.bootMode() == BootModeValues.UEFI_PREFERRED
                        || allows(
                                type.supportedBootModesAsStrings(),
                                requireNonNullElse(image.bootModeAsString(), usualMode)))
                && !lacksDriver;
    }

    /** What EC2 does not state rules nothing out. */
    private static boolean allows(List<String> supported, @Nullable String needed) {
        return supported.isEmpty() || needed == null || supported.contains(needed);
    }

    private List<InstanceTypeInfo> ordinaryTypes() {
        return api
                .pages(
                        SdkCall.read(Operation.CREATE, "DescribeInstanceTypes"),
                        token -> (ec2, signed) ->
                                ec2.describeInstanceTypes(request -> request.overrideConfiguration(signed)
                                        .filters(Api.filter("current-generation", "true"))
                                        .maxResults(TYPES_A_PAGE)
                                        .nextToken(token)),
                        DescribeInstanceTypesResponse::nextToken,
                        DescribeInstanceTypesResponse::instanceTypes)
                .stream()
                .filter(Sizes::isOrdinary)
                .sorted(SMALLEST_FIRST)
                .toList();
    }

    /** Every Mac type is bare metal. */
    private static boolean isOrdinary(InstanceTypeInfo type) {
        return !Boolean.TRUE.equals(type.bareMetal())
                && Stream.of(
                                type.gpuInfo(),
                                type.fpgaInfo(),
                                type.inferenceAcceleratorInfo(),
                                type.neuronInfo(),
                                type.mediaAcceleratorInfo())
                        .allMatch(Objects::isNull)
                && Stream.of(type.instanceTypeAsString(), type.vCpuInfo(), type.memoryInfo(), type.processorInfo())
                        .allMatch(Objects::nonNull);
    }

    private List<String> offeredIn(String zone) {
        return api.pages(
                SdkCall.read(Operation.CREATE, "DescribeInstanceTypeOfferings"),
                token -> (ec2, signed) ->
                        ec2.describeInstanceTypeOfferings(request -> request.overrideConfiguration(signed)
                                .locationType(LocationType.AVAILABILITY_ZONE)
                                .filters(Api.filter("location", Catalog.literal(zone)))
                                .maxResults(Api.PAGE_SIZE)
                                .nextToken(token)),
                DescribeInstanceTypeOfferingsResponse::nextToken,
                page -> page.instanceTypeOfferings().stream()
                        .map(InstanceTypeOffering::instanceTypeAsString)
                        .toList());
    }

    private static int generation(InstanceTypeInfo type) {
        Matcher digits = GENERATION.matcher(type.instanceTypeAsString());
        return digits.find() ? Integer.parseInt(digits.group()) : 0;
    }

    /** An empty answer may be a wrong one, and is not believed for long. */
    private static <K, T> ExpiringCache<K, List<T>> memo(InstantSource clock) {
        return new ExpiringCache<>(
                clock, found -> found.isEmpty() ? Catalog.ABSENCE_MEMORY : MEMORY, error -> Duration.ZERO);
    }
}
