package io.muster.simulator.maas;

import io.muster.simulator.cloud.Account;
import io.muster.simulator.cloud.Cloud;
import io.muster.simulator.cloud.Operation;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.control.CloudKind;
import io.muster.simulator.http.Request;
import io.muster.simulator.http.Router;
import io.muster.simulator.maas.control.MaasAct;
import io.muster.simulator.maas.control.MaasLedger;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** One MAAS region. */
public final class Maas implements Cloud<MaasLedger, MaasAct> {
    public static final CloudKind<MaasLedger, MaasAct> KIND = new CloudKind<>("maas", MaasLedger.class, MaasAct.class);

    /** The administrator whose key account {@code sim-maas} has. */
    public static final String USER = "muster";

    private static final int SEEDED_NODES = 20;
    private static final int SMALL_NODES = 16;

    private final Site site;
    private final Nodes nodes;
    private final Images images;
    private final Lifecycle lifecycle;
    private final OAuth oauth;
    private final Routes routes;

    Maas(Site site) {
        this.site = site;
        nodes = new Nodes(site);
        images = new Images(site.store().table("images", String.class), site.settings());
        lifecycle = new Lifecycle(nodes, site.settings());
        oauth = new OAuth(site.settings());
        routes = new Routes(oauth, nodes);
        new MachinesApi(nodes, lifecycle, images).register(routes);
        new PowerApi(nodes, lifecycle).register(routes);
        new CatalogApi(nodes, images, site.settings()).register(routes);
        new StorageApi(nodes).register(routes);
        FilesystemsApi.register(routes);
        new InterfacesApi(nodes).register(routes);
        new LinksApi(nodes).register(routes);
    }

    @Override
    public void seed(Instant now) {
        images.seed();
        for (int number = 1; number <= SEEDED_NODES; number++) {
            String hostname = "node%02d".formatted(number);
            String zone = number % 2 == 1 ? "az1" : "az2";
            nodes.add(
                    number <= SMALL_NODES
                            ? new MaasAct.AddNode(hostname, zone, "default", List.of("small"), 8, 32_768)
                            : new MaasAct.AddNode(hostname, zone, "compute", List.of("large", "gpu"), 64, 262_144));
        }
    }

    @Override
    public Set<String> operations() {
        return routes.operations();
    }

    @Override
    public Set<String> builds() {
        return Set.of("maas.allocate", "maas.deploy");
    }

    @Override
    public Router.Match<Operation> route(Request request) {
        return routes.find(request);
    }

    @Override
    public void advanceTo(Instant now) {
        lifecycle.advanceTo(now);
    }

    @Override
    public MaasLedger ledger() {
        return Ledgers.of(nodes);
    }

    @Override
    public String perform(MaasAct act, Instant now) {
        if (act instanceof MaasAct.AddNode add) {
            return nodes.add(add).systemId;
        } else if (act instanceof MaasAct.DeleteNode delete) {
            Node node = nodes.copyOfHost(delete.hostname());
            nodes.delete(node);
            return node.systemId;
        } else if (act instanceof MaasAct.TakeNode take) {
            return change(take.hostname(), node -> {
                node.require("Node " + node.hostname + " is not Ready", Status.READY);
                lifecycle.allocate(node, take.user(), "", "", now);
            });
        } else if (act instanceof MaasAct.DeployNode deploy) {
            return change(deploy.hostname(), node -> lifecycle.deployFor(deploy, node, now));
        } else if (act instanceof MaasAct.SetPower set) {
            return change(set.hostname(), node -> node.switchedOff = !set.on());
        } else if (act instanceof MaasAct.FailNextStart fail) {
            return change(fail.hostname(), node -> node.startFailure = fail.message());
        } else if (act instanceof MaasAct.SetStatus set) {
            return change(set.hostname(), node -> lifecycle.force(node, Status.labelled(set.status()), now));
        } else if (act instanceof MaasAct.SetLocked set) {
            return change(set.hostname(), node -> node.locked = set.locked());
        } else if (act instanceof MaasAct.SetLayout set) {
            return change(set.hostname(), node -> new Layouts(nodes).apply(node, set.layout()));
        } else if (act instanceof MaasAct.FailNextRelease fail) {
            return change(fail.hostname(), node -> node.releaseFailure = fail.message());
        } else if (act instanceof MaasAct.DeleteImage delete) {
            return images.delete(delete.name());
        } else if (act instanceof MaasAct.MarkBroken mark) {
            return change(mark.hostname(), node -> lifecycle.markBroken(node, mark.comment(), now));
        } else if (act instanceof MaasAct.MarkFixed mark) {
            return change(mark.hostname(), lifecycle::markFixed);
        } else if (act instanceof MaasAct.SetDefect set) {
            return change(set.hostname(), node -> nodes.impair(node, set.defect()));
        }
        throw new IllegalStateException("Unhandled act " + act);
    }

    @Override
    public Account account() {
        return new Account(
                "sim-maas",
                Map.of(
                        "cloud", "maas",
                        "url", site.url() + "/MAAS",
                        "apiKeyFile", "maas-key",
                        "settleTime", "10s",
                        "observeInterval", "5s"),
                Map.of("maas-key", oauth.apiKey(USER) + "\n", "maas-guest-key", oauth.apiKey("guest") + "\n"));
    }

    private String change(String hostname, Consumer<Node> change) {
        Node node = nodes.copyOfHost(hostname);
        change.accept(node);
        nodes.save(node);
        return node.systemId;
    }
}
