package io.muster.cli.backup;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.muster.cli.client.Client;
import io.muster.cli.client.CommandException;
import io.muster.cli.client.Selection;
import io.muster.cli.client.ServerReply;
import io.muster.cli.view.Phrases;
import io.muster.core.api.AccountStatus;
import io.muster.core.api.ErrorStatus;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.ProblemException;
import io.muster.core.api.Unmanaged;
import io.muster.core.diagnosis.Diagnosis;
import io.muster.core.lifecycle.Phase;
import io.muster.core.lifecycle.Step;
import io.muster.core.spec.RequestReader;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Compares the machines with what each account's cloud lists now. It only reads. */
final class Comparison {

    private static final Duration SOON = Duration.ofDays(1);

    private final Client client;
    private final Instant now;
    private final List<RestoreReport.Unchecked> unchecked = new ArrayList<>();
    private final List<RestoreReport.Adoption> adoptions = new ArrayList<>();
    private final List<RestoreReport.Stray> strays = new ArrayList<>();
    private final List<RestoreReport.Instance> gone = new ArrayList<>();
    private final List<RestoreReport.Instance> unmarked = new ArrayList<>();
    private final List<RestoreReport.Instance> deletes = new ArrayList<>();
    private final List<RestoreReport.Expiry> expiring = new ArrayList<>();
    private final List<String> open = new ArrayList<>();
    private final List<String> toCreate = new ArrayList<>();

    Comparison(Client client, Instant now) {
        this.client = client;
        this.now = now;
    }

    RestoreReport report() {
        List<AccountStatus> accounts = ServerReply.values(client.accounts());
        Map<String, List<MachineStatus>> byAccount =
                ServerReply.values(client.list(Selection.named(List.of()))).stream()
                        .filter(machine -> !machine.phase().isOver())
                        .sorted(Comparator.comparing(MachineStatus::name, Phrases.NAME_ORDER))
                        .collect(groupingBy(MachineStatus::account));
        Set<String> names = new TreeSet<>(byAccount.keySet());
        accounts.forEach(account -> names.add(account.name()));
        for (String account : names) {
            List<MachineStatus> machines = byAccount.getOrDefault(account, List.of());
            machines.forEach(this::noteDeadlines);
            try {
                compare(client.unmanaged(account), machines);
            } catch (ProblemException | CommandException e) {
                unchecked.add(new RestoreReport.Unchecked(account, String.valueOf(e.getMessage())));
            }
        }
        List<String> paused = accounts.stream()
                .filter(AccountStatus::paused)
                .map(AccountStatus::name)
                .toList();
        return new RestoreReport(
                paused, unchecked, adoptions, strays, gone, unmarked, deletes, expiring, open, toCreate);
    }

    private void noteDeadlines(MachineStatus machine) {
        String id = machine.instanceId();
        if (id != null && (machine.phase() == Phase.DESTROYING || nextIs(machine, Step.Action.DELETE))) {
            deletes.add(new RestoreReport.Instance(machine.name(), machine.account(), id));
        }
        if (machine.expiresAt() != null && machine.expiresAt().isBefore(now.plus(SOON))) {
            expiring.add(new RestoreReport.Expiry(machine.name(), machine.expiresAt()));
        }
    }

    private void compare(Unmanaged.Page cloud, List<MachineStatus> machines) {
        boolean isWhole = Math.max(cloud.taken().size(), cloud.instances().size()) < RequestReader.MAX_MACHINES;
        if (!isWhole) {
            unchecked.add(new RestoreReport.Unchecked(
                    cloud.account(), "only " + RequestReader.MAX_MACHINES + " of its instances are listed"));
        }
        Set<String> shown = new HashSet<>(cloud.taken());
        cloud.instances().forEach(instance -> shown.add(instance.id()));
        Set<String> free = cloud.instances().stream()
                .filter(each -> !each.stray())
                .map(Unmanaged::id)
                .collect(toSet());
        List<MachineStatus> without = new ArrayList<>();
        for (MachineStatus machine :
                machines.stream().filter(each -> !each.phase().isEnding()).toList()) {
            String id = machine.instanceId();
            if (id == null) {
                without.add(machine);
                if (isLost(machine)) {
                    gone.add(new RestoreReport.Instance(machine.name(), machine.account(), null));
                }
            } else if (free.contains(id)) {
                unmarked.add(new RestoreReport.Instance(machine.name(), machine.account(), id));
            } else if (isWhole && !shown.contains(id)) {
                gone.add(new RestoreReport.Instance(machine.name(), machine.account(), id));
                without.add(machine);
            } else if (!machine.phase().isAtRest()) {
                open.add(machine.name());
            }
        }
        match(cloud, without);
    }

    /** An adoption is suggested only where one stray and one machine have a name to themselves. */
    private void match(Unmanaged.Page cloud, List<MachineStatus> without) {
        Map<String, List<MachineStatus>> waiting = without.stream().collect(groupingBy(Comparison::nameInCloud));
        List<Unmanaged> found =
                cloud.instances().stream().filter(Unmanaged::stray).toList();
        Map<String, List<Unmanaged>> byName = found.stream().collect(groupingBy(Comparison::madeFor));
        Set<String> matched = new HashSet<>();
        for (MachineStatus machine : without) {
            String name = nameInCloud(machine);
            List<Unmanaged> namesakes = byName.getOrDefault(name, List.of());
            if (namesakes.size() == 1 && waiting.getOrDefault(name, List.of()).size() == 1) {
                matched.add(name);
                adoptions.add(adoption(machine, namesakes.get(0).id()));
            } else if (namesakes.isEmpty()
                    && machine.instanceId() == null
                    && !machine.phase().isAtRest()) {
                (nextIs(machine, Step.Action.CREATE) || nextIs(machine, Step.Action.SETTLE) ? open : toCreate)
                        .add(machine.name());
            }
        }
        found.stream()
                .filter(stray -> !matched.contains(madeFor(stray)))
                .forEachOrdered(stray -> strays.add(new RestoreReport.Stray(
                        cloud.account(),
                        stray.id(),
                        stray.name(),
                        waiting.getOrDefault(madeFor(stray), List.of()).stream()
                                .map(MachineStatus::name)
                                .toList())));
    }

    /** The id is the cloud's text, and the command is meant for a shell. */
    private static RestoreReport.Adoption adoption(MachineStatus machine, String id) {
        String word = id.matches("[\\w./:-]+") ? id : "'" + id.replace("'", "'\\''") + "'";
        return new RestoreReport.Adoption(
                machine.name(),
                machine.uid(),
                machine.account(),
                id,
                "muster retry " + machine.name() + " --adopt " + word);
    }

    /** Once Muster has missed an instance itself, the machine has failed, and its status no longer has the id. */
    private static boolean isLost(MachineStatus machine) {
        ErrorStatus error = machine.error();
        return machine.phase() == Phase.FAILED
                && error != null
                && error.advice().contains(Diagnosis.LOST_INSTANCE);
    }

    private static String nameInCloud(MachineStatus machine) {
        return machine.cloud().dialect().nameInCloud(machine.name(), machine.labels());
    }

    private static String madeFor(Unmanaged stray) {
        return stray.madeFor() == null ? "" : stray.madeFor();
    }

    private static boolean nextIs(MachineStatus machine, Step.Action action) {
        return machine.next() != null && machine.next().action() == action;
    }
}
