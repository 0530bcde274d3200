package io.muster.simulator.aws.control;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.Map;

/** What AWS, or another user of the account, does behind a client's back. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
public sealed interface AwsAct {
    /** Adds an x86 image, which is public if its owner is another account. Each is newer than the last. */
    record AddImage(String name, String owner) implements AwsAct {}

    record DeregisterImage(String id) implements AwsAct {}

    /** One of EC2's states, such as {@code pending} or {@code disabled}; or {@code deprecated}, which is shown as available. */
    record SetImageState(String id, String state) implements AwsAct {}

    /** Sets a parameter of Systems Manager. */
    record PutParameter(String name, String value) implements AwsAct {}

    /** Like {@link AddSubnet}, for one whose instances have no IPv4 address. */
    record AddIpv6Subnet(String name, String zone) implements AwsAct {}

    /** Adds a subnet, with this Name tag and this many usable addresses, to the VPC of the subnets named private. */
    record AddSubnet(String name, String zone, int addresses) implements AwsAct {}

    /**
     * Launches somebody else's instance, with no client token. It holds quota.
     *
     * @param dataVolumeGb the size of a second volume, which outlives it; 0 for none
     */
    record AddInstance(Map<String, String> tags, int dataVolumeGb) implements AwsAct {
        public AddInstance(Map<String, String> tags) {
            this(tags, 0);
        }
    }

    /** Stops an instance, as a person in the console would. */
    record StopInstance(String id) implements AwsAct {}

    /** Starts a stopped instance, whatever the quota and the capacity. */
    record StartInstance(String id) implements AwsAct {}

    /** Sets whether an attached volume is deleted with its instance. */
    record SetDeleteOnTermination(String volumeId, boolean delete) implements AwsAct {}

    /** Shuts an instance down, protected or not, with a reason such as {@code Server.SpotInstanceTermination: Gone}. */
    record TerminateInstance(String id, String reason) implements AwsAct {}

    /** Ends any change under way and shows this state from now on. It need not be one that EC2 has. */
    record SetInstanceState(String id, String state) implements AwsAct {}

    record ProtectInstance(String id, boolean protect) implements AwsAct {}

    record SetKeyActive(String keyId, boolean active) implements AwsAct {}

    /** Makes all the session keys that STS has issued expire now. */
    record ExpireSessions() implements AwsAct {}
}
