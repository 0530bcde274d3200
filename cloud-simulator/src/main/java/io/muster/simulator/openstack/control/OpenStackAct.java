package io.muster.simulator.openstack.control;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What an operator, or another user of the project, does behind a client's back. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
public sealed interface OpenStackAct {
    /** Adds an active image. Names need not be unique. */
    record AddImage(String name) implements OpenStackAct {}

    /** Adds an image that its id finds, and that a list shows only when asked for such images. */
    record AddUnlistedImage(String name, Listing listing) implements OpenStackAct {}

    enum Listing {
        HIDDEN,
        /** Another project's community image. */
        COMMUNITY,
        /** Shared with the project, which has not accepted it. */
        NOT_ACCEPTED
    }

    record AddSnapshot(String volumeId) implements OpenStackAct {}

    record DeleteSnapshot(String id) implements OpenStackAct {}

    /** Plugs a server into one more network. */
    record AttachNetwork(String serverId, String networkId) implements OpenStackAct {}

    /** Gives a port one more fixed address, IPv4 or IPv6. */
    record AddAddress(String portId, String address) implements OpenStackAct {}

    record DeleteImage(String id) implements OpenStackAct {}

    /** Adds a network with one subnet, named NAME-subnet. Three of its addresses are reserved, so a /30 holds one. */
    record AddNetwork(String name, String cidr) implements OpenStackAct {}

    /** Adds somebody else's running server to the project. It holds quota. */
    record AddServer(String name, List<String> tags, Map<String, String> metadata) implements OpenStackAct {}

    /** As {@link AddServer}, on the network {@code private}. A data volume, if it is to have one, outlives it. */
    record LaunchServer(
            String name, List<String> tags, @Nullable Integer volumeGb) implements OpenStackAct {}

    /** Gives a volume to a server at once, whoever had it. */
    record AttachVolume(String serverId, String volumeId, boolean deleteOnTermination) implements OpenStackAct {}

    record DetachVolume(String id) implements OpenStackAct {}

    /** Deletes a volume at once, attached or not. */
    record VanishVolume(String id) implements OpenStackAct {}

    /** Deletes a server at once, locked or not. */
    record VanishServer(String id) implements OpenStackAct {}

    /** Ends any build and shows this status from now on. It need not be one that Nova has. */
    record SetServerStatus(String id, String status) implements OpenStackAct {}

    /** Puts a server in ERROR with this fault. */
    record FailServer(String id, String message) implements OpenStackAct {}

    record LockServer(String id) implements OpenStackAct {}

    record UnlockServer(String id) implements OpenStackAct {}

    record RevokeTokens() implements OpenStackAct {}
}
