package io.muster.clouds.maas;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.muster.clouds.maas.MaasOptions.Selector;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Launch;
import io.muster.core.spec.Hardware;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Placement;
import io.muster.core.text.Texts;
import io.muster.provisioning.cloud.CloudException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks a spec's names and finds a Ready node for it, with reads alone. */
record Resolver(Api api, Catalog catalog) {
    /** The key of the node's system id in a launch. */
    static final String NODE = "node";

    static MaasOptions options(MachineSpec spec) {
        return (MaasOptions) spec.build().options();
    }

    /** The {@code chooser} picks among the Ready nodes that fit, or finds them all spoken for. */
    Launch resolve(MachineSpec spec, Placement placement, Function<List<Node>, Optional<Node>> chooser) {
        MaasOptions options = options(spec);
        String identity = api.identity();
        String image = spec.build().image() == null ? null : image(spec.build().image());
        new NetworkCheck(options.interfaces(), catalog, Operation.CREATE).run();
        checkErase(options);
        String hostname = options.selector().hostname();
        List<Node> fitting =
                hostname != null ? List.of(named(hostname, options, placement)) : anyThatFit(spec, image, placement);
        Node node = chooser.apply(usable(fitting, options)).orElseThrow(() -> noneFree(spec, placement, ""));
        Map<String, String> ids = new TreeMap<>(Map.of(NODE, node.id()));
        if (!options.interfaces().isEmpty()) {
            ids.putAll(FormerNetwork.of(node).asIds());
        }
        return new Launch(identity, placement, image, ids, Map.of());
    }

    private List<Node> anyThatFit(MachineSpec spec, @Nullable String image, Placement placement) {
        MaasOptions options = options(spec);
        Hardware size = spec.choices().hardware();
        List<Node> matching = catalog.readyNodes().stream()
                .filter(node -> meets(node, options.selector())
                        && (size == null || size.isMetBy(node.cores(), node.memoryMib()))
                        && isIn(node, placement)
                        && lack(node, options).isEmpty())
                .toList();
        DeployCheck fitness = new DeployCheck(options, image, catalog);
        List<Node> sound =
                matching.stream().filter(node -> fitness.flaw(node).isEmpty()).toList();
        if (sound.isEmpty() && !matching.isEmpty()) {
            Node example = matching.get(0);
            throw noneFree(
                    spec,
                    placement,
                    " Node " + example.hostname() + " would fit, but it "
                            + fitness.flaw(example).orElseThrow() + ".");
        }
        return sound;
    }

    /** Those that this user could give the spec's storage and addresses. If that is none of them, it throws the reason. */
    private List<Node> usable(List<Node> nodes, MaasOptions options) {
        if (nodes.isEmpty()) {
            return nodes;
        }
        List<Node> allowed = api.user().isSurelyNoAdministrator()
                ? nodes.stream().filter(node -> !needsChanges(node, options)).toList()
                : nodes;
        if (allowed.isEmpty()) {
            throw CloudException.of(
                    Finding.FORBIDDEN,
                    Operation.CREATE,
                    "User " + api.user().username()
                            + " is no administrator, and only one may change a node's storage or interfaces.");
        }
        StaticAddresses addresses = new StaticAddresses(options.interfaces(), catalog, Operation.CREATE);
        List<Node> free = allowed.stream().filter(addresses::areFreeFor).toList();
        if (free.isEmpty()) {
            addresses.requireFreeFor(allowed.get(0));
        }
        return free;
    }

    private boolean needsChanges(Node node, MaasOptions options) {
        return (options.storage() != null
                        && new StoragePlan(node, options.storage()).next().isPresent())
                || new NetworkPlan(node, options.interfaces(), catalog).next().isPresent();
    }

    private void checkErase(MaasOptions options) {
        if (catalog.weakens(Operation.CREATE, options.erase())) {
            throw CloudException.of(
                    Finding.UNSUPPORTED,
                    Operation.CREATE,
                    Releasing.WEAKER_ERASE + ". Turn that off in MAAS, or ask for `erase: quick`.");
        }
    }

    /** What {@link #resolve} looks up after the image, each by itself. A named node's parts are checked in any state. */
    List<Runnable> checks(MachineSpec spec, Placement placement) {
        MaasOptions options = options(spec);
        Selector selector = options.selector();
        List<Runnable> checks =
                new ArrayList<>(new NetworkCheck(options.interfaces(), catalog, Operation.CREATE).each());
        checks.add(() -> catalog.require("zones", "zone", placement.zone()));
        checks.add(() -> catalog.require("resourcepools", "pool", selector.pool()));
        selector.tags().forEach(tag -> checks.add(() -> catalog.require("tags", "tag", tag)));
        String hostname = selector.hostname();
        if (hostname != null
                && (options.storage() != null || !options.interfaces().isEmpty())) {
            checks.add(
                    () -> api.machineCalled(Operation.CREATE, hostname).ifPresent(node -> checkParts(node, options)));
        }
        return checks;
    }

    /** Throws unless the node, once it is Ready again, could be given all that the spec asks for. */
    void checkFit(Node node, MachineSpec spec) {
        MaasOptions options = options(spec);
        if (spec.build().image() != null) {
            String unused = image(spec.build().image());
        }
        checkParts(node, options);
        new NetworkCheck(options.interfaces(), catalog, Operation.CONFIGURE).run();
        List<Node> unused = usable(List.of(node), options);
        if (node.commissioning() != null && !node.commissioning().equals("Passed")) {
            throw CloudException.of(
                    Finding.UNSUPPORTED,
                    Operation.CONFIGURE,
                    "A release of node " + node.hostname()
                            + " would end in New, since it has not passed commissioning.");
        }
    }

    private static void checkParts(Node node, MaasOptions options) {
        lack(node, options).ifPresent(lack -> {
            throw notFound("Node " + node.hostname() + " has no " + lack + ".");
        });
        if (options.storage() != null) {
            new StorageCheck(node, options.storage()).run();
        }
    }

    private String image(String series) {
        return catalog.images()
                .find(series)
                .orElseThrow(() -> notFound("MAAS has no image " + Texts.quoted(series) + "."));
    }

    private Node named(String hostname, MaasOptions options, Placement placement) {
        Node node = api.machineCalled(Operation.CREATE, hostname).orElseThrow(() -> unseen(hostname));
        if (!isIn(node, placement)) {
            catalog.require("zones", "zone", placement.zone());
            throw CloudException.of(
                    Finding.NO_SUCH_PLACE,
                    Operation.CREATE,
                    "Node " + hostname + " is in zone " + node.zone().name() + ".");
        }
        if (node.state() == State.RELEASING && !Marks.token(node).isEmpty()) {
            // Not "busy", for which a machine may be skipped: this wait is of Muster's own making.
            throw CloudException.of(
                    Finding.NONE_FREE, Operation.CREATE, "Muster is still releasing node " + hostname + ".");
        }
        lack(node.requireReady(), options).ifPresent(lack -> {
            throw notFound("Node " + hostname + " has no " + lack + ".");
        });
        return node;
    }

    private CloudException unseen(String hostname) {
        String quoted = Texts.quoted(hostname);
        return api.user().administrator()
                ? notFound("MAAS has no node " + quoted + ".")
                : CloudException.of(
                        Finding.BUSY,
                        Operation.CREATE,
                        "MAAS does not show node " + quoted
                                + " to this user: another user has it, or it does not exist.");
    }

    /** A mistyped zone, pool or tag would otherwise look like a shortage, and be waited out for ever. */
    private CloudException noneFree(MachineSpec spec, Placement placement, String remark) {
        MaasOptions options = options(spec);
        catalog.require("zones", "zone", placement.zone());
        catalog.require("resourcepools", "pool", options.selector().pool());
        options.selector().tags().forEach(tag -> catalog.require("tags", "tag", tag));
        String wanted = Stream.of(Objects.toString(spec.choices().hardware(), ""), options.capacityClass())
                .filter(part -> !part.isEmpty())
                .collect(joining(", "));
        return CloudException.of(
                Finding.NONE_FREE,
                Operation.CREATE,
                "No Ready node is free" + (placement.zone() == null ? "" : " in zone " + placement.zone())
                        + (wanted.isEmpty() ? "." : " that fits: " + wanted + ".") + remark);
    }

    private static boolean isIn(Node node, Placement placement) {
        return placement.zone() == null || placement.zone().equals(node.zone().name());
    }

    private static boolean meets(Node node, Selector selector) {
        return node.state() == State.READY
                && node.tags().containsAll(selector.tags())
                && (selector.pool() == null || new Node.Name(selector.pool()).equals(node.pool()))
                && node.cores() >= requireNonNullElse(selector.cores(), 0)
                && node.memoryMib() >= requireNonNullElse(selector.memoryMib(), 0);
    }

    /** The first disk or interface that the spec names and the node does not have. */
    private static Optional<String> lack(Node node, MaasOptions options) {
        Stream<String> disks = Stream.ofNullable(options.storage())
                .flatMap(storage -> storage.requiredDisks().stream())
                .filter(name -> node.disk(name).isEmpty())
                .map(name -> "disk " + Texts.quoted(name));
        return Stream.concat(disks, NetworkPlan.lackingPorts(node, options.interfaces()))
                .findFirst();
    }

    private static CloudException notFound(String message) {
        return CloudException.of(Finding.NOT_FOUND, Operation.CREATE, message);
    }
}
