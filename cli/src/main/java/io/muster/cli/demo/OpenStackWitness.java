package io.muster.cli.demo;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.muster.cli.view.Phrases;
import io.muster.core.api.MachineStatus;
import io.muster.simulator.openstack.control.OpenStackLedger;
import io.muster.simulator.openstack.control.OpenStackLedger.ServerEntry;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Holds Muster's word about one fleet against the simulated OpenStack's own records. */
final class OpenStackWitness {
    private static final String ACCOUNT = "sim-openstack";

    private final DemoContext context;
    private final String fleet;
    private final long madeBefore;

    OpenStackWitness(DemoContext context, String fleet) {
        this.context = context;
        this.fleet = fleet;
        this.madeBefore = context.simulator().openStack().ledger().created().servers();
    }

    /** Requires this many servers, all running and named by status, and that no other was ever made. */
    List<ServerEntry> expectServers(int count) {
        OpenStackLedger ledger = ledger();
        List<ServerEntry> servers = ledger.servers();
        Set<String> ids = servers.stream().map(ServerEntry::id).collect(toSet());
        Set<String> idsInStatus = context.machines(fleet).stream()
                .filter(machine -> machine.account().equals(ACCOUNT))
                .map(MachineStatus::instanceId)
                .flatMap(Stream::ofNullable)
                .collect(toSet());
        context.check(
                "the cloud has exactly " + count + " servers, all ACTIVE, and they are the ones that status names",
                servers.size() == count
                        && servers.stream().allMatch(server -> server.status().equals("ACTIVE"))
                        && ids.equals(idsInStatus));
        context.check("no other server was ever made", ledger.created().servers() - madeBefore == count);
        return servers;
    }

    /** Requires that these servers are as they were, and still the only ones that were ever made. */
    void expectUntouched(List<ServerEntry> servers) {
        OpenStackLedger ledger = ledger();
        context.check(
                "the cloud has the same " + servers.size() + " servers, unchanged, and no other was ever made",
                ledger.servers().equals(servers) && ledger.created().servers() - madeBefore == servers.size());
    }

    void destroyAndExpectNothing() {
        context.destroyAndWait(fleet);
        context.check("no server, port, volume or floating IP is left", ledger().nothingLeft());
    }

    private OpenStackLedger ledger() {
        OpenStackLedger ledger = context.simulator().openStack().ledger();
        context.show(
                "The cloud's ledger holds " + Phrases.count(ledger.servers().size(), "server") + " and "
                        + Phrases.count(ledger.ports().size(), "port") + ".",
                ledger.servers().stream()
                        .map(server -> List.of(
                                server.name(),
                                server.status(),
                                "id " + server.id(),
                                "image " + requireNonNullElse(server.image(), "none")))
                        .toList());
        return ledger;
    }
}
