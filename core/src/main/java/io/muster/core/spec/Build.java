package io.muster.core.spec;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part of a spec that is fixed once an instance exists.
 *
 * @param publicIp null leaves it to the cloud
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
        CloudOptions options) {

    public Stream<Secret> secrets() {
        return Stream.concat(Stream.ofNullable(userData), options.secrets());
    }

    public boolean wantsPublicIp() {
        return Boolean.TRUE.equals(publicIp);
    }

    /** The fleet keys, other than {@code image}, in which the two differ. */
    public List<String> keysDifferingFrom(Build other) {
        Map<String, Boolean> same = new LinkedHashMap<>();
        same.put("securityGroups", Set.copyOf(securityGroups).equals(Set.copyOf(other.securityGroups)));
        same.put("sshKey", Objects.equals(sshKey, other.sshKey));
        same.put("diskGb", Objects.equals(diskGb, other.diskGb));
        same.put("diskType", Objects.equals(diskType, other.diskType));
        same.put("volumes", volumes.equals(other.volumes));
        same.put("publicIp", wantsPublicIp() == other.wantsPublicIp());
        same.put("userData", Objects.equals(userData, other.userData));
        same.put(options.kind().id(), options.equals(other.options));
        same.values().removeIf(equal -> equal);
        return List.copyOf(same.keySet());
    }
}
