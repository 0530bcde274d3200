package io.muster.simulator.maas;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.muster.simulator.http.Refusal;
import io.muster.simulator.http.Reply;
import io.muster.simulator.maas.Routes.Signed;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Lists, allocates, deploys, annotates and releases machines. */
record MachinesApi(Nodes nodes, Lifecycle lifecycle, Images images) {
    void register(Routes routes) {
        routes.add("listMachines", "GET machines", this::list);
        routes.add("allocate", "POST machines allocate", this::allocate);
        routes.add("releaseMany", "POST machines release", this::releaseMany);
        routes.addForNode("showMachine", "GET machines/{node}", (request, node) -> Reply.ok(Views.machine(node)));
        routes.addForNode("deploy", "POST machines/{node} deploy", this::deploy);
        routes.addForNode("release", "POST machines/{node} release", this::release);
        routes.addForNode("annotate", "POST machines/{node} set_workload_annotations", MachinesApi::annotate);
        routes.addForNode(
                "downloadInstallationLog",
                "GET nodes/{node}/results/current-installation download",
                (request, node) -> installationLog(node));
        routes.addForNode("updateMachine", "PUT machines/{node}", MachinesApi::update);
    }

    private Reply list(Signed request) {
        return Reply.ok(nodes.all()
                .filter(request.user()::mayUse)
                .filter(Constraints.ofList(request.form()))
                .map(Views::machine)
                .toList());
    }

    private Reply allocate(Signed request) {
        Form form = request.form();
        form.text("system_id").ifPresent(nodes::countWrite);
        Node node = nodes.all()
                .filter(each -> each.status == Status.READY)
                .filter(Constraints.ofAllocation(form))
                .min(Comparator.comparingDouble(each -> each.cores + each.memoryMib / 1024.0))
                .flatMap(cheapest -> nodes.copyOf(cheapest.systemId))
                .orElseThrow(() -> new Refusal(409, Constraints.noneAvailable(form)));
        if (!form.flag("dry_run")) {
            if (form.text("system_id").isEmpty()) {
                nodes.countWrite(node.systemId);
            }
            take(request, node);
            node.deployFailure = request.call().buildFailure();
            nodes.save(node);
        }
        return Reply.ok(Views.machine(node));
    }

    private void take(Signed request, Node node) {
        lifecycle.allocate(
                node,
                request.user().name(),
                request.form().text("agent_name").orElse(""),
                request.form().text("comment").orElse(""),
                request.call().now());
    }

    private Reply deploy(Signed request, Node node) {
        if (node.status == Status.READY) {
            take(request, node);
        }
        node.require("Can't deploy a machine that is in the '" + node.status.label + "' state", Status.ALLOCATED);
        node.series = images.series(request.form().text("distro_series").orElse(Images.DEFAULT));
        node.userData = userData(request.form());
        if (request.call().buildFailure() != null) {
            node.deployFailure = request.call().buildFailure();
        }
        lifecycle.deploy(node, request.call().now());
        return Reply.ok(Views.machine(node));
    }

    static String userData(Form form) {
        try {
            return new String(Base64.getDecoder().decode(form.text("user_data").orElse("")), UTF_8);
        } catch (IllegalArgumentException e) {
            throw Form.invalid("user_data", "The simulator takes user data only in base64.");
        }
    }

    private Reply release(Signed request, Node node) {
        Form form = request.form();
        if (node.status.isReleasable()) {
            String erasure = Lifecycle.erasure(form.flag("secure_erase"), form.flag("quick_erase"));
            lifecycle.release(
                    node,
                    request.user().name(),
                    form.flag("erase") ? erasure : null,
                    form.text("comment").orElse(""),
                    request.call().now());
        } else {
            node.require(
                    "Machine cannot be released in its current state ('" + node.status.label + "').",
                    Status.READY,
                    Status.RELEASING);
        }
        return Reply.ok(Views.machine(node));
    }

    /** One transaction: if any node is unknown, another's or in the wrong state, none is released. */
    private Reply releaseMany(Signed request) {
        List<Node> named = request.form().values().all("machines").stream()
                .distinct()
                .map(id -> nodes.copyOf(id).orElseThrow(() -> new Refusal(400, "Unknown machine(s): " + id + ".")))
                .toList();
        for (Node node : named) {
            nodes.countWrite(node.systemId);
            if (!request.user().mayUse(node) || node.locked) {
                throw new Refusal(
                        403,
                        "You don't have the required permission to release the following machine(s): " + node.systemId
                                + ".");
            }
            if (node.status != Status.READY && !node.status.isReleasable()) {
                throw new Refusal(
                        409,
                        "Machine(s) cannot be released in their current state: " + node.systemId + " ('"
                                + node.status.label + "').");
            }
        }
        List<Node> released =
                named.stream().filter(node -> node.status != Status.READY).toList();
        for (Node node : released) {
            lifecycle.release(
                    node,
                    request.user().name(),
                    null,
                    request.form().text("comment").orElse(""),
                    request.call().now());
            nodes.save(node);
        }
        return Reply.ok(released.stream().map(node -> node.systemId).toList());
    }

    private static Reply installationLog(Node node) {
        if (!node.hasInstallationLog()) {
            throw new Refusal(400, "No current installation script set exists for this node.");
        }
        String end = node.status == Status.FAILED_DEPLOYMENT ? node.errorDescription : "curtin: Installation finished.";
        // A node sends its log when the installer ends.
        String log = node.status == Status.DEPLOYING
                ? ""
                : "curtin: Installation started.\nInstalling " + node.hostname + "\n" + end + "\n";
        return Reply.text(200, "application/binary", log);
    }

    private static Reply update(Signed request, Node node) {
        request.requireAdministrator();
        request.form().text("agent_name").ifPresent(name -> node.agentName = name);
        return Reply.ok(Views.machine(node));
    }

    private static Reply annotate(Signed request, Node node) {
        if (!request.user().name().equals(node.owner)) {
            throw new Refusal(409, "Cannot set workload annotation: it hasn't been acquired.");
        }
        for (String key : request.form().values().names()) {
            Optional<String> value = request.form().text(key);
            if (value.isEmpty()) {
                node.annotations.remove(key);
            } else if (!key.matches("[\\w.-]+")) {
                throw new Refusal(500, "Invalid character in key name");
            } else if (!key.equals("op")) {
                node.annotations.put(key, value.get());
            }
        }
        return Reply.ok(Views.machine(node));
    }
}
