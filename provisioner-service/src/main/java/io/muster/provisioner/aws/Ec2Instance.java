package io.muster.provisioner.aws;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Instance;
import io.muster.provisioner.cloud.Sighting;
import io.muster.provisioner.cloud.Sighting.Condition;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.ec2.model.AttachmentStatus;
import software.amazon.awssdk.services.ec2.model.EbsInstanceBlockDevice;
import software.amazon.awssdk.services.ec2.model.InstanceBlockDeviceMapping;
import software.amazon.awssdk.services.ec2.model.InstanceNetworkInterface;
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

    /** The client token, and not our tag of the same value: tags are copied to clones and restored backups. */
    String token() {
        return requireNonNullElse(described.clientToken(), "");
    }

    InstanceStateName state() {
        return described.state().name();
    }

    Instance summary() {
        return new Instance(
                id(),
                described.state().nameAsString(),
                described.placement() == null ? null : described.placement().availabilityZone(),
                present(described.privateIpAddress()),
                present(described.publicIpAddress()));
    }

    Sighting sighting() {
        CloudError reason = reason();
        Condition condition = switch (state()) {
            case PENDING -> Condition.STARTING;
            case RUNNING -> Condition.RUNNING;
            case STOPPING, STOPPED -> Condition.IDLE;
            // This takes minutes. Until it is over, the shared list can watch it, and a missing reason may yet come.
            case SHUTTING_DOWN -> reason == null ? Condition.IDLE : Condition.FAILED;
            case TERMINATED -> Condition.GONE;
            case UNKNOWN_TO_SDK_VERSION -> Condition.UNRECOGNISED;
        };
        return new Sighting(
                token(),
                summary(),
                condition,
                condition == Condition.STARTING || condition == Condition.RUNNING ? null : reason,
                (int) volumes()
                        .filter(volume -> volume.status() == AttachmentStatus.ATTACHED)
                        .count());
    }

    /** Its own id, and those of the volumes and interfaces that go when it does. */
    List<String> resourceIds() {
        return Stream.of(
                        Stream.of(id()),
                        volumes()
                                .filter(volume -> Boolean.TRUE.equals(volume.deleteOnTermination()))
                                .map(EbsInstanceBlockDevice::volumeId),
                        described.networkInterfaces().stream()
                                .filter(nic -> nic.attachment() != null
                                        && Objects.equals(nic.attachment().deviceIndex(), 0))
                                .map(InstanceNetworkInterface::networkInterfaceId))
                .flatMap(Function.identity())
                .toList();
    }

    private Stream<EbsInstanceBlockDevice> volumes() {
        return described.blockDeviceMappings().stream()
                .map(InstanceBlockDeviceMapping::ebs)
                .filter(Objects::nonNull);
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
