package io.muster.clouds.aws;

import static java.util.Objects.requireNonNull;

import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.VolumeJob;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import software.amazon.awssdk.services.ec2.model.Tag;

/** The tags of an attempt's instance, volumes and network interface, and of kept volumes. */
final class Tags {
    static final String INSTALLATION = "muster-installation";
    static final String TOKEN = "muster-token";

    /** Holds the id of the instance that was adopted, which tells that from a copy with the same tags. */
    static final String ADOPTED = "muster-adopted";

    /** A kept volume's token. It has a key of its own, so that the volume is never taken for a part of an instance. */
    static final String VOLUME = "muster-volume";

    static final String NAME = "Name";

    private Tags() {}

    /** In a fixed order. A label may replace the name, which is only what AWS's console shows. An adopted instance keeps its own. */
    static Map<String, String> of(Job job, Map<String, String> labels) {
        Map<String, String> tags = new TreeMap<>(labels);
        if (job.launch().adopted()) {
            tags.put(ADOPTED, requireNonNull(job.instanceId()));
        } else {
            tags.putIfAbsent(NAME, job.name());
        }
        tags.put(INSTALLATION, job.installation());
        tags.put(TOKEN, job.token());
        return tags;
    }

    static Map<String, String> marks(VolumeJob volume) {
        return new TreeMap<>(Map.of(INSTALLATION, volume.installation(), VOLUME, volume.token()));
    }

    static Optional<String> value(List<Tag> tags, String key) {
        return tags.stream()
                .filter(tag -> key.equals(tag.key()))
                .flatMap(tag -> Stream.ofNullable(tag.value()))
                .findFirst();
    }

    static List<Tag> list(Map<String, String> tags) {
        return tags.entrySet().stream()
                .map(tag ->
                        Tag.builder().key(tag.getKey()).value(tag.getValue()).build())
                .toList();
    }
}
