package io.muster.clouds.aws;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Instance;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.Sighting;
import io.muster.provisioning.cloud.Sighting.Condition;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.ec2.model.AttachmentStatus;
import software.amazon.awssdk.services.ec2.model.EbsInstanceBlockDevice;
import software.amazon.awssdk.services.ec2.model.InstanceBlockDeviceMapping;
import software.amazon.awssdk.services.ec2.model.InstanceIpv6Address;
import software.amazon.awssdk.services.ec2.model.InstanceLifecycleType;
import software.amazon.awssdk.services.ec2.model.InstanceNetworkInterface;
import software.amazon.awssdk.services.ec2.model.InstanceNetworkInterfaceAssociation;
import software.amazon.awssdk.services.ec2.model.InstanceStateName;
import software.amazon.awssdk.services.ec2.model.StateReason;

/** An instance as EC2 described it. */
record Ec2Instance(software.amazon.awssdk.services.ec2.model.Instance described) {
    static Ec2Instance of(software.amazon.awssdk.services.ec2.model.Instance described, SdkCall call) {
        if (described.instanceId() == null
                || described.state() == null
                || described.state().name() == null) {
            throw call.malformed("an instance that has no id or state");
        }
        return new Ec2Instance(described);
    }

    String id() {
        return described.instanceId();
    }

    /**
     * That of its tag, or empty. Tags are copied to clones and restored backups, so the tag counts only on the instance that
     * it was put on: one that was launched with the same client token, or whose own id was noted as it was adopted. AWS does
     * not promise that a spot instance shows its client token, and its own tools always send one, so there none is needed.
     */
    String token() {
        String tagged = tag(Tags.TOKEN).orElse("");
        String launched = requireNonNullElse(described.clientToken(), "");
        boolean isOriginal =
                tagged.equals(launched) || tag(Tags.ADOPTED).map(id()::equals).orElse(launched.isEmpty() && isSpot());
        return isOriginal ? tagged : "";
    }

    /** For the instance that the job names. It may have lost its tags, but another attempt must not have adopted it. */
    boolean isStillOf(Job job) {
        return token().isEmpty() || Ids.tokens(job).contains(token());
    }

    Optional<String> tag(String key) {
        return Tags.value(described.tags(), key);
    }

    boolean isSpot() {
        return described.instanceLifecycle() == InstanceLifecycleType.SPOT;
    }

    boolean isEnding() {
        return state() == InstanceStateName.SHUTTING_DOWN || state() == InstanceStateName.TERMINATED;
    }

    InstanceStateName state() {
        return described.state().name();
    }

    Instance summary() {
        return new Instance(
                id(),
                described.state().nameAsString(),
                described.placement() == null ? null : described.placement().availabilityZone(),
                Optional.ofNullable(present(described.privateIpAddress()))
                        .or(this::ipv6Address)
                        .orElse(null),
                present(described.publicIpAddress()),
                present(described.privateDnsName()),
                described.networkInterfaces().stream()
                        .flatMap(Ec2Instance::addresses)
                        .toList());
    }

    Sighting sighting(String token) {
        CloudError reason = reason();
        Condition condition = switch (state()) {
            case PENDING -> Condition.STARTING;
            case RUNNING -> Condition.RUNNING;
            case STOPPING -> Condition.SWITCHING;
            case STOPPED -> Condition.STOPPED;
            // This takes minutes. Until it is over, the shared list can watch it, and a missing reason may yet come.
            case SHUTTING_DOWN -> reason == null ? Condition.IDLE : Condition.FAILED;
            case TERMINATED -> Condition.GONE;
            case UNKNOWN_TO_SDK_VERSION -> Condition.UNRECOGNISED;
        };
        return new Sighting(
                token,
                summary(),
                condition,
                condition == Condition.STARTING || condition == Condition.RUNNING ? null : reason,
                (int) volumes()
                        .filter(volume -> volume.status() == AttachmentStatus.ATTACHED)
                        .count(),
                List.of());
    }

    /** Its own id, and those of the volumes and interfaces that go when it does. */
    List<String> resourceIds() {
        return Stream.of(
                        Stream.of(id()),
                        volumes()
                                .filter(volume -> Boolean.TRUE.equals(volume.deleteOnTermination()))
                                .map(EbsInstanceBlockDevice::volumeId),
                        primaryInterface().stream().map(InstanceNetworkInterface::networkInterfaceId))
                .flatMap(Function.identity())
                .toList();
    }

    /** Its own id, and those of all the volumes and interfaces that it has. */
    List<String> attachedIds() {
        return Stream.of(
                        Stream.of(id()),
                        volumes().map(EbsInstanceBlockDevice::volumeId),
                        described.networkInterfaces().stream().map(InstanceNetworkInterface::networkInterfaceId))
                .flatMap(Function.identity())
                .toList();
    }

    Optional<InstanceNetworkInterface> primaryInterface() {
        return described.networkInterfaces().stream()
                .filter(Ec2Instance::isPrimary)
                .findFirst();
    }

    /** Its EBS volumes, each with its device. */
    List<InstanceBlockDeviceMapping> mappings() {
        return described.blockDeviceMappings().stream()
                .filter(mapping -> mapping.ebs() != null)
                .toList();
    }

    private static Stream<String> addresses(InstanceNetworkInterface nic) {
        return Stream.concat(
                        nic.privateIpAddresses().stream()
                                .flatMap(each -> Stream.concat(
                                        Stream.ofNullable(each.privateIpAddress()),
                                        Stream.ofNullable(each.association())
                                                .map(InstanceNetworkInterfaceAssociation::publicIp))),
                        nic.ipv6Addresses().stream().map(InstanceIpv6Address::ipv6Address))
                .filter(address -> present(address) != null);
    }

    private Optional<String> ipv6Address() {
        return Optional.ofNullable(present(described.ipv6Address()))
                .or(() -> primaryInterface().stream()
                        .flatMap(nic -> nic.ipv6Addresses().stream())
                        .map(InstanceIpv6Address::ipv6Address)
                        .findFirst());
    }

    private static boolean isPrimary(InstanceNetworkInterface nic) {
        return nic.attachment() != null && Objects.equals(nic.attachment().deviceIndex(), 0);
    }

    private Stream<EbsInstanceBlockDevice> volumes() {
        return mappings().stream().map(InstanceBlockDeviceMapping::ebs);
    }

    /** Both are passed on as they are. Where they disagree the message is right, and the rules read it first. */
    private @Nullable CloudError reason() {
        StateReason reason = described.stateReason();
        String code = reason == null ? null : present(reason.code());
        String message = reason == null ? null : present(reason.message());
        return code == null && message == null
                ? null
                : CloudError.of(Operation.CREATE, null, code, requireNonNullElse(message, code));
    }

    private static @Nullable String present(@Nullable String text) {
        return text == null || text.isEmpty() ? null : text;
    }
}
