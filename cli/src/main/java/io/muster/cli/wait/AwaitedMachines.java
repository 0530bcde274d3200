package io.muster.cli.wait;

import io.muster.cli.client.Client;
import io.muster.cli.client.Selection;
import io.muster.cli.client.ServerReply;
import io.muster.cli.view.Phrases;
import io.muster.cli.wait.Goal.Standing;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.Receipt;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The machines of a write, and how far each has come toward the goal. */
final class AwaitedMachines {
    /** Above this, reading whole fleets takes fewer calls than reading by name. */
    private static final int MOST_READ_BY_NAME = 200;

    private static final int MOST_FLEETS_IN_A_CALL = 50;

    private record Entry(
            Receipt receipt, @Nullable ServerReply<MachineStatus> status, boolean uidSeen, Standing standing) {
        boolean isCurrent() {
            return standing != Standing.QUEUED && standing != Standing.SUCCEEDED_BY_ANOTHER;
        }
    }

    private final Goal goal;
    private final Map<String, Entry> entries = new LinkedHashMap<>();

    AwaitedMachines(Goal goal, List<Receipt> receipts) {
        this.goal = goal;
        receipts.forEach(receipt -> entries.put(receipt.name(), new Entry(receipt, null, false, Standing.QUEUED)));
    }

    void look(Client client) {
        if (entries.isEmpty()) {
            return;
        }
        Selection selection = selection();
        List<ServerReply<MachineStatus>> machines = client.glance(selection);
        update(machines);
        List<String> elsewhere = selection.isFiltered() ? absentFrom(machines) : List.of();
        if (!elsewhere.isEmpty()) {
            update(client.glance(Selection.named(elsewhere)));
        }
    }

    /** What to read next. */
    private Selection selection() {
        List<String> fleets = entries.values().stream()
                .map(entry -> entry.receipt().fleet())
                .distinct()
                .toList();
        if (entries.size() <= MOST_READ_BY_NAME || fleets.size() > MOST_FLEETS_IN_A_CALL) {
            return Selection.named(List.copyOf(entries.keySet()));
        }
        return Selection.of(List.of(), fleets);
    }

    /** The names that a read of {@link #selection} would miss, because their latest machine is in another fleet. */
    private List<String> absentFrom(List<ServerReply<MachineStatus>> machines) {
        Map<String, Entry> absent = new LinkedHashMap<>(entries);
        machines.forEach(machine -> absent.remove(machine.value().name()));
        return List.copyOf(absent.keySet());
    }

    private void update(List<ServerReply<MachineStatus>> machines) {
        for (ServerReply<MachineStatus> machine : machines) {
            MachineStatus status = machine.value();
            entries.computeIfPresent(status.name(), (name, entry) -> {
                Receipt receipt = entry.receipt();
                boolean uidSeen = entry.uidSeen() || status.uid().equals(receipt.uid());
                return new Entry(receipt, machine, uidSeen, goal.of(receipt).judge(receipt, status, entry.uidSeen()));
            });
        }
    }

    boolean isAtRest() {
        return entries.values().stream().allMatch(entry -> entry.standing().isFinal());
    }

    boolean metGoal() {
        return entries.values().stream()
                .allMatch(entry -> goal.of(entry.receipt()).isMetBy(entry.standing()));
    }

    /** The latest status of each name that has one. */
    List<ServerReply<MachineStatus>> statuses() {
        return statuses(entries.values().stream());
    }

    /** The statuses that reflect the write, and those of former machines that ours wait behind. */
    List<MachineStatus> concerned() {
        return ServerReply.values(statuses(entries.values().stream()
                .filter(entry -> entry.isCurrent() || (entry.standing() == Standing.QUEUED && !entry.uidSeen()))));
    }

    /** Such as "2 suspended, 3 provisioned, 1 queued". */
    String tally() {
        List<MachineStatus> current =
                ServerReply.values(statuses(entries.values().stream().filter(Entry::isCurrent)));
        List<String> parts = new ArrayList<>();
        if (!current.isEmpty()) {
            parts.add(Phrases.phases(current));
        }
        addCount(parts, Standing.QUEUED, "queued");
        addCount(
                parts,
                Standing.SUCCEEDED_BY_ANOTHER,
                (goal == Goal.FORGOTTEN ? "forgotten" : "destroyed") + " and named anew");
        return String.join(", ", parts);
    }

    private void addCount(List<String> parts, Standing standing, String words) {
        long count = entries.values().stream()
                .filter(entry -> entry.standing() == standing)
                .count();
        if (count > 0) {
            parts.add(count + " " + words);
        }
    }

    private static List<ServerReply<MachineStatus>> statuses(Stream<Entry> entries) {
        return entries.flatMap(entry -> Stream.ofNullable(entry.status())).toList();
    }
}
