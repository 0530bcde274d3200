package io.muster.simulator.maas;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A network interface. */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
final class Nic {
    static final String LINK_UP = "link_up";

    record Link(
            long id,
            String mode,
            @Nullable Long subnet,
            @Nullable String address) {
        Link at(@Nullable String other) {
            return new Link(id, mode, subnet, other);
        }
    }

    long id;
    String name = "";
    String type = "physical";
    String mac = "";
    List<Long> parents = List.of();
    List<Link> links = new ArrayList<>();

    /** Made while the node was Allocated, and so dropped at its release. */
    boolean acquired;

    @Nullable
    Long vlan;

    @Nullable
    Long mtu;

    @Nullable
    String bondMode;

    /** An interface that is on a VLAN always has a link, if only one without an address. */
    void ensureLinkUp(long linkId) {
        if (links.isEmpty() && vlan != null) {
            links.add(new Link(linkId, LINK_UP, null, null));
        }
    }
}
