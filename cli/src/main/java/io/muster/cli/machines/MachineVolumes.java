package io.muster.cli.machines;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.cli.client.Client;
import io.muster.cli.client.Selection;
import io.muster.cli.client.ServerReply;
import io.muster.cli.view.Color;
import io.muster.cli.view.Phrases;
import io.muster.cli.view.Printer;
import io.muster.cli.view.VolumeOutlook;
import io.muster.core.api.AppliedSpec;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.ProblemException;
import io.muster.core.api.VolumeStatus;
import io.muster.core.event.Warning;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The data volumes of machines that are about to end. Specs have the ordinary ones, and statuses the kept ones.
 *
 * @param entries the machines' specs, or null if the server is too old to give them
 */
record MachineVolumes(@Nullable List<ObjectNode> entries, List<MachineStatus> machines) {
    private static final int NOT_FOUND = 404;

    static MachineVolumes read(Client client, List<String> names, List<MachineStatus> known) {
        try {
            List<AppliedSpec> specs = ServerReply.values(client.specs(Selection.named(names)));
            return new MachineVolumes(specs.stream().map(AppliedSpec::entry).toList(), known);
        } catch (ProblemException refusal) {
            if (refusal.problem().status() != NOT_FOUND) {
                throw refusal;
            }
            return new MachineVolumes(null, known);
        }
    }

    void printIfDestroyed(Printer out) {
        print(out, VolumeOutlook.DELETED, VolumeOutlook.KEPT);
        if (entries == null) {
            out.line(Color.HELD, "The server does not say which data volumes would be deleted with them.");
        }
        caution(
                out,
                knownEntries().filter(entry -> entry.has("adopt")).map(MachineVolumes::name),
                "adopted, so each disk that the cloud is set to delete with the instance is DELETED.");
        caution(
                out,
                machines.stream()
                        .filter(machine -> machine.hasWarning(Warning.OUTDATED))
                        .map(MachineStatus::name),
                "outdated, so the instance may have other volumes than its spec. All but kept ones are DELETED.");
    }

    /** A kept volume that is attached leaves Muster with its instance. */
    void printIfForgotten(Printer out) {
        print(out, VolumeOutlook.HANDED_BACK, VolumeOutlook.HANDED_BACK);
    }

    private void print(Printer out, String ifOrdinary, String ifKeptAndAttached) {
        Stream<VolumeOutlook.Row> ordinary = knownEntries()
                .filter(entry -> !entry.has("adopt"))
                .flatMap(entry -> entry.path("volumes")
                        .valueStream()
                        .filter(volume -> !volume.path("keep").asBoolean())
                        .map(volume -> new VolumeOutlook.Row(
                                name(entry),
                                volume.path("name").textValue(),
                                volume.path("sizeGb").asInt(),
                                ifOrdinary)));
        Stream<VolumeOutlook.Row> kept = machines.stream()
                .flatMap(machine -> machine.volumes().stream())
                .filter(volume -> volume.state() != VolumeStatus.State.DESTROYING)
                .map(volume -> new VolumeOutlook.Row(
                        volume.machine(),
                        volume.name(),
                        volume.sizeGb(),
                        volume.state() == VolumeStatus.State.ATTACHED ? ifKeptAndAttached : VolumeOutlook.KEPT));
        new VolumeOutlook(Stream.concat(ordinary, kept).toList()).print(out);
    }

    private Stream<ObjectNode> knownEntries() {
        return entries == null ? Stream.empty() : entries.stream();
    }

    private static void caution(Printer out, Stream<String> machines, String words) {
        String names = Phrases.names(machines);
        if (!names.isEmpty()) {
            out.line(Color.HELD, names + ": " + words);
        }
    }

    private static String name(ObjectNode entry) {
        return entry.path("name").asText();
    }
}
