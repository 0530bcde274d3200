package io.muster.core.spec;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.muster.core.json.Added;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part of a spec that an instance is made from. Only its security groups and the sizes of its volumes can change afterwards.
 *
 * @param volumes those that go with the instance
 * @param publicIp null leaves it to the cloud
 * @param expand whether {@link Placeholders} in the user data are filled in
 */
public record Build(
        @Nullable String image,
        List<String> securityGroups,
        @Nullable String sshKey,
        @Nullable Integer diskGb,
        @Nullable String diskType,
        List<Volume> volumes,
        @Nullable Boolean publicIp,
        @Nullable Secret userData,
        CloudOptions options,

        @JsonInclude(JsonInclude.Include.NON_DEFAULT) @Added("`expand`")
        boolean expand) {

    public Stream<Secret> secrets() {
        return Stream.concat(Stream.ofNullable(userData), options.secrets());
    }

    public boolean wantsPublicIp() {
        return Boolean.TRUE.equals(publicIp);
    }

    public Build withUserData(@Nullable Secret other) {
        return new Build(image, securityGroups, sshKey, diskGb, diskType, volumes, publicIp, other, options, expand);
    }

    public Build adjustedTo(List<String> otherGroups, List<Volume> otherVolumes) {
        return new Build(
                image, otherGroups, sshKey, diskGb, diskType, otherVolumes, publicIp, userData, options, expand);
    }
}
