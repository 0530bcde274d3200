package io.muster.simulator.maas;

import static java.util.Objects.requireNonNull;

import io.muster.simulator.cloud.Settings;
import io.muster.simulator.control.Setting;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.maas.control.MaasAct;
import io.muster.simulator.maas.control.MaasSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes a node from Ready through allocation, deployment and release. */
record Lifecycle(Nodes nodes, Settings settings) {

    void allocate(Node node, String user, String agentName, String comment, Instant now) {
        node.status = Status.ALLOCATED;
        node.owner = user;
        node.agentName = agentName;
        node.volumes().forEach(volume -> volume.unallocated = volume.filesystem);
        log(node, now, "DEBUG", "User acquiring node", request(user, comment));
    }

    void deploy(Node node, Instant now) {
        if (node.links().noneMatch(link -> link.subnet() != null && !link.mode().equals(Nic.LINK_UP))) {
            throw Form.invalid("network", "Node must be configured to use a network");
        }
        if (node.defect == MaasAct.Defect.NO_POWER_TYPE) {
            throw new Refusal(409, "Node power type is unconfigured");
        }
        if (node.defect == MaasAct.Defect.OTHER_ARCHITECTURE) {
            throw Form.invalid("hwe_kernel", node.series + " has no kernels available.");
        }
        if (!node.isMounted("/")) {
            throw Form.invalid("storage", "Mount the root '/' filesystem to be able to deploy this node.");
        }
        node.nics.forEach(nic -> nic.links.replaceAll(link -> link.mode().equals("auto") ? claim(node, link) : link));
        startDeploying(node, now);
    }

    void startDeploying(Node node, Instant now) {
        node.switchedOff = false;
        node.deployments++;
        enter(node, Status.DEPLOYING, MaasSettings.DEPLOY_TIME, now);
    }

    /** Deploys a Ready node at once, as another tool has done some time ago. */
    void deployFor(MaasAct.DeployNode wanted, Node node, Instant now) {
        node.require("Node " + node.hostname + " is not Ready", Status.READY);
        allocate(node, wanted.user(), "", "", now);
        node.series = Images.DEFAULT;
        node.userData = wanted.userData();
        node.annotations.putAll(wanted.annotations());
        deploy(node, now);
        node.due = null;
        endDeployment(node, now);
    }

    /** With an erasure the node keeps its agent name until that is over. The site's own erasure replaces the one asked for. */
    void release(Node node, String user, @Nullable String asked, String comment, Instant now) {
        log(node, now, "DEBUG", "User releasing node", request(user, comment));
        List<String> site = settings.get(MaasSettings.SITE_CONFIG);
        String erasure = site.contains(MaasSettings.ERASE_ON_RELEASE)
                ? erasure(site.contains(MaasSettings.ERASE_SECURELY), site.contains(MaasSettings.ERASE_QUICKLY))
                : asked;
        if (erasure == null) {
            startReleasing(node, now);
        } else {
            node.erasures.add(erasure);
            enter(node, Status.DISK_ERASING, MaasSettings.ERASE_TIME, now);
        }
    }

    /** With both, MAAS erases quickly where a drive has no secure erase, and these drives have none. */
    static String erasure(boolean secure, boolean quick) {
        return quick ? "quick" : secure ? "secure" : "full";
    }

    /** The release that it begins is over at once only if the node is off. */
    void markBroken(Node node, String comment, Instant now) {
        node.wasDeployedWhenBroken = node.status == Status.DEPLOYED && node.isOn();
        if (node.status.isReleasable()) {
            boolean wasOn = node.isOn();
            startReleasing(node, now);
            if (!wasOn) {
                finishReleasing(node, now);
            }
        }
        if (settings.get(MaasSettings.MINOR_VERSION) < 6) {
            node.owner = null;
        }
        node.status = Status.BROKEN;
        node.due = null;
        node.errorDescription = comment;
    }

    void markFixed(Node node) {
        node.require("Can't mark a non-broken node as 'Ready'.", Status.BROKEN);
        node.status = node.wasDeployedWhenBroken ? Status.DEPLOYED : Status.READY;
        node.errorDescription = "";
    }

    void force(Node node, Status status, Instant now) {
        if (status == Status.BROKEN) {
            markBroken(node, "", now);
        } else if (status == Status.READY && node.owner != null) {
            startReleasing(node, now);
            finishReleasing(node, now);
        } else if (status.needsOwner() && node.owner == null) {
            allocate(node, "operator", "", "", now);
        }
        node.status = status;
        node.due = null;
    }

    void advanceTo(Instant now) {
        for (Node stored : nodes.all().filter(node -> isDue(node, now)).toList()) {
            Node node = nodes.copyOf(stored.systemId).orElseThrow();
            while (isDue(node, now)) {
                Instant at = requireNonNull(node.due);
                node.due = null;
                switch (node.status) {
                    case DEPLOYING -> endDeployment(node, at);
                    case DISK_ERASING -> startReleasing(node, at);
                    default -> endRelease(node, at);
                }
            }
            if (node.defect == MaasAct.Defect.DYNAMIC && node.status == Status.READY) {
                nodes.delete(node);
            } else {
                nodes.save(node);
            }
        }
    }

    private static boolean isDue(Node node, Instant now) {
        return node.due != null && !node.due.isAfter(now);
    }

    private void endDeployment(Node node, Instant at) {
        if (node.deployFailure == null) {
            node.status = Status.DEPLOYED;
            log(node, at, "INFO", "Deployed", "");
        } else {
            fail(node, Status.FAILED_DEPLOYMENT, node.deployFailure, at);
        }
    }

    private void endRelease(Node node, Instant at) {
        if (node.releaseFailure == null) {
            finishReleasing(node, at);
        } else {
            fail(node, Status.FAILED_RELEASING, node.releaseFailure, at);
            node.releaseFailure = null;
        }
    }

    private void startReleasing(Node node, Instant now) {
        node.agentName = "";
        node.series = "";
        node.deployFailure = null;
        node.volumes().forEach(volume -> volume.filesystem = volume.unallocated);
        enter(node, Status.RELEASING, MaasSettings.RELEASE_TIME, now);
    }

    private void finishReleasing(Node node, Instant now) {
        node.status = node.defect == MaasAct.Defect.NOT_COMMISSIONED ? Status.NEW : Status.READY;
        node.owner = null;
        node.switchedOff = false;
        node.annotations.clear();
        node.nics.forEach(nic -> nic.links.replaceAll(link -> link.mode().equals("auto") ? link.at(null) : link));
        for (Nic bridge : node.nics.stream().filter(nic -> nic.acquired).toList()) {
            node.parentsOf(bridge).forEach(parent -> parent.links.addAll(bridge.links));
            InterfacesApi.remove(node, bridge);
        }
        log(node, now, "INFO", "Released", "");
    }

    private Nic.Link claim(Node node, Nic.Link link) {
        return link.at(nodes.freeAddress(node, Fabrics.subnet(requireNonNull(link.subnet())))
                .orElseThrow(() ->
                        new Refusal(503, node.systemId + ": Unable to allocate static IP due to address exhaustion.")));
    }

    private void enter(Node node, Status status, Setting<Duration> length, Instant now) {
        node.status = status;
        node.due = now.plus(settings.get(length));
        log(node, now, "INFO", status.label, "");
    }

    private void fail(Node node, Status status, String reason, Instant at) {
        node.status = status;
        node.errorDescription = reason;
        log(node, at, "ERROR", "Marking node failed", reason);
    }

    void log(Node node, Instant at, String level, String type, String description) {
        node.log(new Node.Event(nodes.newId(), at, level, type, description));
    }

    private static String request(String user, String comment) {
        return "(" + user + ")" + (comment.isEmpty() ? "" : " - " + comment);
    }
}
