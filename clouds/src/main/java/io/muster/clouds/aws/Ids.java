package io.muster.clouds.aws;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.muster.core.event.Launch;
import io.muster.provisioning.cloud.Job;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a launch freezes besides its image, kept in {@link Launch#ids}.
 *
 * @param imageDisks the image's own EBS disks, the root first
 * @param volumeDevices one for each of the spec's volumes
 */
record Ids(@Nullable String subnet, List<String> groups, List<ImageDisk> imageDisks, List<String> volumeDevices) {
    private static final String SUBNET = "subnet";
    private static final String GROUPS = "securityGroups";
    private static final String IMAGE_DISKS = "imageDisks";
    private static final String VOLUME_DEVICES = "volumeDevices";
    private static final String FORMER_TOKEN = "formerToken";

    record ImageDisk(String device, int sizeGb) {
        private static ImageDisk parse(String text) {
            int split = text.lastIndexOf('=');
            return new ImageDisk(text.substring(0, split), Integer.parseInt(text.substring(split + 1)));
        }

        private String text() {
            return device + "=" + sizeGb;
        }
    }

    static Ids of(Launch launch) {
        return new Ids(
                launch.ids().get(SUBNET),
                list(launch, GROUPS),
                list(launch, IMAGE_DISKS).stream().map(ImageDisk::parse).toList(),
                list(launch, VOLUME_DEVICES));
    }

    /** What the launch of an adopted instance keeps: the token that it had before, if any. */
    static Map<String, String> ofAdopted(String formerToken) {
        return formerToken.isEmpty() ? Map.of() : Map.of(FORMER_TOKEN, formerToken);
    }

    /** Those that mean the job. An adopted instance's former one stays on its volumes, and shows in reads that lag. */
    static List<String> tokens(Job job) {
        return Stream.concat(Stream.of(job.token()), list(job.launch(), FORMER_TOKEN).stream())
                .toList();
    }

    /** The devices of all the volumes that the instance was launched with. */
    List<String> devices() {
        return Stream.concat(imageDisks.stream().map(ImageDisk::device), volumeDevices.stream())
                .toList();
    }

    Map<String, String> asMap() {
        Map<String, String> ids = new TreeMap<>(Map.of(
                SUBNET, requireNonNullElse(subnet, ""),
                GROUPS, String.join(",", groups),
                IMAGE_DISKS, imageDisks.stream().map(ImageDisk::text).collect(joining(",")),
                VOLUME_DEVICES, String.join(",", volumeDevices)));
        ids.values().removeIf(String::isEmpty);
        return ids;
    }

    private static List<String> list(Launch launch, String key) {
        return Stream.ofNullable(launch.ids().get(key))
                .flatMap(text -> Stream.of(text.split(",", -1)))
                .toList();
    }
}
