package io.muster.simulator.openstack;

import io.muster.simulator.cloud.Account;
import io.muster.simulator.cloud.Cloud;
import io.muster.simulator.cloud.Operation;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.control.CloudKind;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.http.Request;
import io.muster.simulator.http.Router;
import io.muster.simulator.openstack.cinder.CinderApi;
import io.muster.simulator.openstack.cinder.Volumes;
import io.muster.simulator.openstack.common.Errors;
import io.muster.simulator.openstack.common.Project;
import io.muster.simulator.openstack.control.OpenStackAct;
import io.muster.simulator.openstack.control.OpenStackLedger;
import io.muster.simulator.openstack.glance.GlanceApi;
import io.muster.simulator.openstack.glance.Image;
import io.muster.simulator.openstack.glance.Images;
import io.muster.simulator.openstack.keystone.KeystoneApi;
import io.muster.simulator.openstack.keystone.KeystoneApi.CatalogEntry;
import io.muster.simulator.openstack.keystone.Tokens;
import io.muster.simulator.openstack.neutron.Networks;
import io.muster.simulator.openstack.neutron.NeutronApi;
import io.muster.simulator.openstack.nova.Lifecycle;
import io.muster.simulator.openstack.nova.NovaApi;
import io.muster.simulator.openstack.nova.Power;
import io.muster.simulator.openstack.nova.ServerActionsApi;
import io.muster.simulator.openstack.nova.Servers;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One region with one project. Its services share a port, each under a path of its own. */
public final class OpenStack implements Cloud<OpenStackLedger, OpenStackAct> {
    public static final CloudKind<OpenStackLedger, OpenStackAct> KIND =
            new CloudKind<>("openstack", OpenStackLedger.class, OpenStackAct.class);

    private static final String BASE_IMAGE = Site.fixedUuid("image base");
    private static final String PRIVATE_NETWORK = Site.fixedUuid("network private");
    private static final Operation UNKNOWN =
            new Operation("unknown", call -> Errors.fault(new Refusal(404, "The resource could not be found.")));
    private static final List<CatalogEntry> CATALOG = List.of(
            new CatalogEntry("identity", "keystone", KeystoneApi.ROOT + "/v3"),
            new CatalogEntry("compute", "nova", NovaApi.ROOT + "/v2.1"),
            new CatalogEntry("image", "glance", GlanceApi.ROOT),
            new CatalogEntry("network", "neutron", NeutronApi.ROOT),
            new CatalogEntry("volumev3", "cinderv3", CinderApi.ROOT + "/v3/" + Project.ID));

    private final Router<Operation> router = new Router<>();
    private final Site site;
    private final Tokens tokens;
    private final Images images;
    private final Networks networks;
    private final Volumes volumes;
    private final Servers servers;
    private final Power power;
    private final Lifecycle lifecycle;

    public OpenStack(Site site) {
        this.site = site;
        tokens = new Tokens(site);
        images = new Images(site);
        networks = new Networks(site);
        volumes = new Volumes(site);
        servers = new Servers(site);
        power = new Power(site, servers, volumes);
        lifecycle = new Lifecycle(site, servers, networks, volumes, power);
        new NovaApi(router, site, tokens, servers, lifecycle, power, images, networks, volumes).register();
        new KeystoneApi(router, site, tokens, CATALOG).register();
        new GlanceApi(router, site, tokens, images).register();
        new NeutronApi(router, site, tokens, networks).register();
        new CinderApi(router, site, tokens, volumes, images).register();
    }

    @Override
    public void seed(Instant now) {
        images.put(new Image(BASE_IMAGE, "base", true, 0, 0, now));
        // A /16 is too small for 100,000 servers. Addresses are given in order, so the first 114,000 stay below the
        // public ones.
        networks.add(PRIVATE_NETWORK, "private", "127.10.0.0/15", false);
        networks.add(Site.fixedUuid("network public"), "public", "127.11.192.0/18", true);
    }

    @Override
    public Set<String> operations() {
        return Stream.concat(router.targets().map(Operation::name), ServerActionsApi.operations().stream())
                .collect(Collectors.toSet());
    }

    @Override
    public Set<String> builds() {
        return Set.of(
                "nova.createServer",
                "nova.startServer",
                "nova.unshelveServer",
                "cinder.createVolume",
                "cinder.extendVolume");
    }

    @Override
    public Router.Match<Operation> route(Request request) {
        return router.find(request)
                .map(match -> new Router.Match<>(ServerActionsApi.named(match.target(), request), match.variables()))
                .orElseGet(() -> new Router.Match<>(UNKNOWN, Map.of()));
    }

    @Override
    public void advanceTo(Instant now) {
        tokens.advanceTo(now);
        lifecycle.advanceTo(now);
    }

    @Override
    public OpenStackLedger ledger() {
        return Ledgers.of(servers, power, networks, volumes, images, site.counters());
    }

    @Override
    public String perform(OpenStackAct act, Instant now) {
        if (act instanceof OpenStackAct.AddImage add) {
            return images.put(new Image(site.newUuid(), add.name(), true, 0, 0, now))
                    .id();
        } else if (act instanceof OpenStackAct.AddUnlistedImage add) {
            return images.put(new Image(site.newUuid(), add.name(), true, 0, 0, now, add.listing()))
                    .id();
        } else if (act instanceof OpenStackAct.AddSnapshot add) {
            return volumes.addSnapshot(add.volumeId());
        } else if (act instanceof OpenStackAct.DeleteSnapshot delete) {
            return volumes.deleteSnapshot(delete.id());
        } else if (act instanceof OpenStackAct.AttachNetwork attach) {
            return networks.createPort(
                            attach.networkId(),
                            "",
                            "",
                            List.of(),
                            servers.get(attach.serverId()).id())
                    .id();
        } else if (act instanceof OpenStackAct.AddAddress add) {
            return networks.addAddress(add.portId(), add.address());

        } else if (act instanceof OpenStackAct.DeleteImage delete) {
            return images.delete(delete.id()).id();
        } else if (act instanceof OpenStackAct.AddNetwork add) {
            return networks.add(site.newUuid(), add.name(), add.cidr(), false).id();
        } else if (act instanceof OpenStackAct.AddServer add) {
            return lifecycle
                    .addForeign(
                            add.name(),
                            BASE_IMAGE,
                            List.copyOf(add.tags()),
                            Map.copyOf(add.metadata()),
                            List.of(),
                            null,
                            now)
                    .id();
        } else if (act instanceof OpenStackAct.LaunchServer launch) {
            return lifecycle
                    .addForeign(
                            launch.name(),
                            BASE_IMAGE,
                            List.copyOf(launch.tags()),
                            Map.of(),
                            List.of(PRIVATE_NETWORK),
                            launch.volumeGb(),
                            now)
                    .id();
        } else if (act instanceof OpenStackAct.AttachVolume attach) {
            volumes.reserve(attach.volumeId(), servers.get(attach.serverId()).id(), attach.deleteOnTermination());
            volumes.setConnected(attach.serverId(), true);
            return attach.volumeId();
        } else if (act instanceof OpenStackAct.DetachVolume detach) {
            return volumes.detach(detach.id()).id();
        } else if (act instanceof OpenStackAct.VanishVolume vanish) {
            return volumes.vanish(vanish.id());
        } else if (act instanceof OpenStackAct.VanishServer vanish) {
            return lifecycle.remove(servers.get(vanish.id()), now).id();
        } else if (act instanceof OpenStackAct.SetServerStatus set) {
            return lifecycle.setStatus(servers.get(set.id()), set.status(), now).id();
        } else if (act instanceof OpenStackAct.FailServer fail) {
            return lifecycle
                    .fail(servers.get(fail.id()), 500, fail.message(), now)
                    .id();
        } else if (act instanceof OpenStackAct.LockServer lock) {
            return servers.setLocked(lock.id(), true, now).id();
        } else if (act instanceof OpenStackAct.UnlockServer unlock) {
            return servers.setLocked(unlock.id(), false, now).id();
        } else if (act instanceof OpenStackAct.RevokeTokens) {
            tokens.revokeAll();
            return "";
        }
        throw new IllegalStateException("Unhandled act " + act);
    }

    @Override
    public Account account() {
        return new Account(
                "sim-openstack",
                Map.of(
                        "cloud",
                        "openstack",
                        "cloudsFile",
                        "clouds.yaml",
                        "entry",
                        "sim",
                        "settleTime",
                        "10s",
                        "observeInterval",
                        "5s"),
                Map.of("clouds.yaml", CloudsFile.text(site)));
    }
}
