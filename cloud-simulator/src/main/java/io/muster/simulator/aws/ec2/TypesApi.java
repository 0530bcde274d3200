package io.muster.simulator.aws.ec2;

import io.muster.simulator.aws.control.AwsSettings;
import io.muster.simulator.aws.query.Action;
import io.muster.simulator.aws.query.Filter;
import io.muster.simulator.aws.query.Pages;
import io.muster.simulator.aws.query.Params;
import io.muster.simulator.aws.query.Xml;
import io.muster.simulator.cloud.Settings;
import io.muster.simulator.http.Refusal;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The instance types, and where each is offered. */
public record TypesApi(Settings settings) {
    private static final int MOST_TYPES = 100;
    private static final int MOST_OFFERINGS = 1000;

    private record Offering(String type, String location) {}

    public List<Action> actions() {
        return List.of(
                Action.describe("InstanceTypes", input -> types(input.params()), "InstanceType.N"),
                Action.describe("InstanceTypeOfferings", input -> offerings(input.params()), "LocationType"));
    }

    private Xml types(Params params) {
        Predicate<InstanceType> shown = Filter.<InstanceType>all(
                        params,
                        Map.of(
                                "current-generation",
                                type -> String.valueOf(!type.isPreviousGeneration()),
                                "bare-metal",
                                type -> String.valueOf(type.isMetal())),
                        type -> Map.of())
                .and(CatalogApi.among(
                        params.list("InstanceType"),
                        name -> InstanceType.named(name)
                                .orElseThrow(() -> new Refusal(
                                        400,
                                        "InvalidInstanceType",
                                        "The following supplied instance types do not exist: [" + name + "]"))));
        return Pages.of(
                settings,
                params,
                "instanceTypeSet",
                MOST_TYPES,
                InstanceType.ALL.stream().filter(shown).map(TypesApi::view).toList());
    }

    /** Unless zones are asked for, the only location is the region, and a filter on a zone matches nothing. */
    private Xml offerings(Params params) {
        String kind = params.get("LocationType").orElse("region");
        if (!kind.equals("region") && !kind.equals("availability-zone")) {
            throw Params.invalid("locationType", kind, "The simulator knows region and availability-zone.");
        }
        Predicate<Offering> shown = Filter.<Offering>all(
                params, Map.of("instance-type", Offering::type, "location", Offering::location), any -> Map.of());
        return Pages.of(
                settings,
                params,
                "instanceTypeOfferingSet",
                MOST_OFFERINGS,
                InstanceType.ALL.stream()
                        .flatMap(type -> (kind.equals("region") ? List.of(AwsSettings.REGION) : type.zones())
                                .stream().map(location -> new Offering(type.name(), location)))
                        .filter(shown)
                        .map(offering -> new Xml()
                                .add("instanceType", offering.type())
                                .add("locationType", kind)
                                .add("location", offering.location()))
                        .toList());
    }

    private static Xml view(InstanceType type) {
        boolean arm = type.architecture().equals(InstanceType.ARM);
        return new Xml()
                .add("instanceType", type.name())
                .add("currentGeneration", !type.isPreviousGeneration())
                .add("bareMetal", type.isMetal())
                .add("burstablePerformanceSupported", type.name().startsWith("t"))
                .add("instanceStorageSupported", type.hasGpu())
                .items("supportedUsageClasses", Stream.of("on-demand", "spot"))
                .items("supportedVirtualizationTypes", Stream.of("hvm"))
                .items("supportedBootModes", arm ? Stream.of("uefi") : Stream.of("legacy-bios", "uefi"))
                .add("processorInfo", new Xml().items("supportedArchitectures", Stream.of(type.architecture())))
                .add("vCpuInfo", new Xml().add("defaultVCpus", type.vcpus()))
                .add("memoryInfo", new Xml().add("sizeInMiB", type.memoryMib()))
                .add("gpuInfo", type.hasGpu() ? new Xml().add("totalGpuMemoryInMiB", 16_384) : null);
    }
}
