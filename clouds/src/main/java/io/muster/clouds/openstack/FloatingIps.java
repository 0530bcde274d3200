package io.muster.clouds.openstack;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.muster.clouds.common.calls.Call;
import io.muster.clouds.common.calls.Url;
import io.muster.core.diagnosis.Operation;
import io.muster.core.text.Texts;
import java.util.List;
import java.util.Optional;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Neutron's floating IPs. One is marked and attached by the call that makes it, so a lost reply loses nothing. */
final class FloatingIps {
    private static final Logger LOG = Logger.getLogger(FloatingIps.class);

    record FloatingIp(
            String id,
            @JsonProperty("floating_ip_address") String address,
            @Nullable String description,
            @JsonProperty("port_id") @Nullable String portId)
            implements Api.Item {}

    record Page(
            @JsonProperty("floatingips") List<FloatingIp> items,
            @JsonProperty("floatingips_links") @Nullable List<Api.Link> links)
            implements Api.Page<FloatingIp> {
        @Override
        public boolean hasNext() {
            return Api.Link.leadsOn(links);
        }
    }

    record Wanted(
            @JsonProperty("floating_network_id") @Nullable String networkId,
            @Nullable String description,
            @JsonProperty("port_id") @Nullable String portId,
            @JsonProperty("fixed_ip_address") @Nullable String fixedAddress) {}

    record Change(Wanted floatingip) {}

    record One(FloatingIp floatingip) {}

    private final Api neutron;

    FloatingIps(Api neutron) {
        this.neutron = neutron;
    }

    /** Sees to it that the port has one floating IP of the attempt, for which it uses a spare if there is one. Returns its address. */
    String attach(Marks marks, String networkId, Ports.Plug plug) {
        String portId = plug.portId();
        // Neutron must be told which, if the port has several. It takes only IPv4.
        String fixedAddress = plug.isIpv6() ? null : plug.address();
        List<FloatingIp> ours = marked(Operation.CONFIGURE, marks);
        List<FloatingIp> spare = ours.stream().filter(ip -> ip.portId() == null).toList();
        Optional<FloatingIp> attached =
                ours.stream().filter(ip -> portId.equals(ip.portId())).findFirst();

        if (attached.isPresent()) {
            return attached.get().address();
        }
        Url all = neutron.url(Operation.CONFIGURE, "floatingips");
        Call call = spare.stream()
                .findFirst()
                .map(ip -> Call.of(Operation.CONFIGURE, "PUT", all.path(ip.id()))
                        .withJson(new Change(new Wanted(null, null, portId, fixedAddress))))
                .orElseGet(() -> Call.of(Operation.CONFIGURE, "POST", all)
                        .withJson(new Change(new Wanted(networkId, marks.description(), portId, fixedAddress))));
        return neutron.send(call).json(One.class).floatingip().address();
    }

    /** Once the attempt's servers and ports are gone, one that is attached has been moved to another server, and stays. */
    boolean removeAll(Marks marks) {
        boolean any = false;
        for (FloatingIp ip : marked(Operation.DESTROY, marks)) {
            if (ip.portId() == null) {
                neutron.delete(Operation.DESTROY, neutron.url(Operation.DESTROY, "floatingips", ip.id()));
                any = true;
            } else {
                LOG.warnf(
                        "Leaving floating IP %s of attempt %s, which somebody moved to another port",
                        Texts.quoted(ip.id()), marks.token());
            }
        }
        return any;
    }

    /** Only the description is sent, so the address stays where it is. */
    void unmark(Marks marks) {
        for (FloatingIp ip : marked(Operation.CONFIGURE, marks)) {
            neutron.sendUnlessAbsent(
                    Call.of(Operation.CONFIGURE, "PUT", neutron.url(Operation.CONFIGURE, "floatingips", ip.id()))
                            .withJson(new Change(new Wanted(null, "", null, null))));
        }
    }

    List<FloatingIp> marked(Operation operation, Marks marks) {
        Url url = neutron.url(operation, "floatingips").query("description", marks.description());
        return neutron.all(operation, url, Page.class).stream()
                .filter(ip -> marks.description().equals(ip.description()))
                .toList();
    }
}
