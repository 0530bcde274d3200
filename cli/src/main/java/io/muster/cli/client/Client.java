package io.muster.cli.client;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.core.api.AccountStatus;
import io.muster.core.api.AppliedSpec;
import io.muster.core.api.AuditEntry;
import io.muster.core.api.ConsoleOutput;
import io.muster.core.api.HistoryEntry;
import io.muster.core.api.HoldStatus;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.Plan;
import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.muster.core.api.Receipt;
import io.muster.core.api.Replayed;
import io.muster.core.api.Unmanaged;
import io.muster.core.api.VolumeStatus;
import io.muster.core.backup.BackupFile;
import io.muster.core.lifecycle.Phase;
import io.muster.core.spec.Names;
import io.muster.core.spec.PowerAction;
import io.muster.core.text.Durations;
import io.muster.core.text.Texts;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Muster's HTTP API. A refusal is a {@link ProblemException}, and any other failure a {@link CommandException}. */
public final class Client {
    private static final String MACHINES = "/v1/machines";
    private static final String VOLUMES = "/v1/volumes";
    private static final byte[] EMPTY = new byte[0];

    private final Calls calls;

    private record Extension(String by) {}

    private record Signal(boolean ready) {}

    public Client(Server server, Sleeper time, Supplier<String> ids, Consumer<String> notices) {
        calls = new Calls(new Http(server, time), new CallRetry(time, notices), ids);
    }

    public PoolClient pools() {
        return new PoolClient(calls);
    }

    public Receipts apply(byte[] fleetFile, List<String> replace, boolean prune) {
        return calls.write("POST", new Query(MACHINES).with("replace", replace).withFlag("prune", prune), fleetFile);
    }

    public ServerReply<Plan> plan(byte[] fleetFile, List<String> replace, boolean prune) {
        Query query = new Query("/v1/plans").with("replace", replace).withFlag("prune", prune);
        return new ServerReply<>(
                calls.retry().read(() -> calls.keyed("POST", query, fleetFile).get()), Plan.class);
    }

    /** With a uid, it is refused if the name has since gone to another machine. So are the others that take one. */
    public List<Receipt> retry(String name, @Nullable String uid) {
        return write("POST", command(name, uid, "retry"), EMPTY);
    }

    /** A retry that takes a stray of the machine's name. */
    public List<Receipt> adopt(String name, @Nullable String uid, String instanceId) {
        return write("POST", command(name, uid, "retry").with("adopt", instanceId), EMPTY);
    }

    /** Appends a backup to the file. Only a call that was turned away, and so has written nothing, is repeated. */
    public void backup(Path file) {
        Path unused = calls.retry().read(() -> {
            calls.http().download("/v1/backup", BackupFile.MEDIA_TYPE, file);
            return file;
        });
    }

    public List<Receipt> power(String name, @Nullable String uid, PowerAction action) {
        Query query = command(name, uid, action.id());
        return action == PowerAction.REBOOT ? writeCumulative(query, EMPTY) : write("POST", query, EMPTY);
    }

    public List<Receipt> extend(String name, @Nullable String uid, Duration by) {
        return writeCumulative(command(name, uid, "extend"), Calls.body(new Extension(Durations.format(by))));
    }

    public List<Receipt> setReady(String name, @Nullable String uid, boolean ready) {
        return write("POST", command(name, uid, "ready"), Calls.body(new Signal(ready)));
    }

    public List<Receipt> forget(String name, @Nullable String uid, boolean force) {
        return write("POST", command(name, uid, "forget").withFlag("force", force), EMPTY);
    }

    public List<Receipt> destroy(String name, @Nullable String uid) {
        return write("DELETE", new Query(path(name)).with("uid", uid), null);
    }

    public Receipts destroyFleet(String fleet) {
        return calls.write("DELETE", new Query(MACHINES).with("fleet", fleet), null);
    }

    /** What {@link #destroyFleet} would answer. It is refused as that would be, and changes nothing. */
    public Receipts previewDestroyFleet(String fleet) {
        return calls.write("DELETE", new Query(MACHINES).with("fleet", fleet).withFlag("dryRun", true), null);
    }

    /** Both names must be valid. */
    public List<Receipt> destroyVolume(String machine, String volume) {
        return write("DELETE", new Query(VOLUMES + "/" + machine + "/" + volume), null);
    }

    /** The fleets' machines that are not gone or on their way, from as few pages as hold {@code enough}. No call is repeated. */
    public List<ServerReply<MachineStatus>> living(List<String> fleets, int enough) {
        List<String> phases = Stream.of(Phase.values())
                .filter(phase -> !phase.isEnding())
                .map(Phase::id)
                .toList();
        return calls.listsOnce("machines", MachineStatus.class)
                .atLeast(Lists.paged(MACHINES).with("fleet", fleets).with("phase", phases), enough);
    }

    public ServerReply<Replayed> replay(Record which) {
        // A second replay would retry the machines that the first has just moved.
        return new ServerReply<>(
                calls.retry()
                        .writeOnce(() -> calls.keyed("POST", new Query("/v1/replays"), Calls.body(which))
                                .get()),
                Replayed.class);
    }

    public ServerReply<AccountStatus> setPaused(String account, boolean paused) {
        Query query = new Query(accountPath(account) + (paused ? "/pause" : "/resume"));
        return new ServerReply<>(calls.retry().write(calls.keyed("POST", query, EMPTY)), AccountStatus.class);
    }

    public List<ServerReply<AccountStatus>> accounts() {
        return calls.lists("accounts", AccountStatus.class).in(calls.get("/v1/accounts"));
    }

    public Unmanaged.Page unmanaged(String account) {
        JsonNode page = calls.getFromCloud(accountPath(account) + "/unmanaged");
        if (!page.path("instances").isArray() || !page.path("taken").isArray()) {
            throw calls.http().notMuster("its answer lists no instances");
        }
        return new ServerReply<>(page, Unmanaged.Page.class).value();
    }

    public ServerReply<ConsoleOutput> logs(String name) {
        JsonNode console = calls.getFromCloud(path(name) + "/logs");
        if (!console.path("text").isTextual()) {
            throw calls.http().notMuster("its answer has no text");
        }
        return new ServerReply<>(console, ConsoleOutput.class);
    }

    public List<ServerReply<HoldStatus>> holds() {
        return calls.lists("holds", HoldStatus.class).all(Lists.paged("/v1/holds"));
    }

    public List<ServerReply<AuditEntry>> audit(List<String> actors, List<String> fleets, @Nullable String since) {
        return calls.lists("entries", AuditEntry.class)
                .all(Lists.paged("/v1/audit")
                        .with("actor", actors)
                        .with("fleet", fleets)
                        .with("since", since));
    }

    public List<ServerReply<HistoryEntry>> history(String name) {
        return calls.lists("events", HistoryEntry.class).all(Lists.paged(path(name) + "/history"));
    }

    /** What was last applied to the selected machines. Those that are gone or on their way have no spec, and members and claimed machines only if they are named. */
    public List<ServerReply<AppliedSpec>> specs(Selection selection) {
        selection.names().forEach(Client::requireValid);
        return calls.lists("specs", AppliedSpec.class).selected(Lists.paged("/v1/specs"), selection);
    }

    /** The kept volumes of the selected machines, in any of the accounts if there are some. */
    public List<ServerReply<VolumeStatus>> volumes(Selection selection, List<String> accounts) {
        return calls.lists("volumes", VolumeStatus.class)
                .selected(Lists.paged(VOLUMES).with("account", accounts), selection);
    }

    /** The selected machines, destroyed and forgotten ones included. A name that no machine has is passed over. */
    public List<ServerReply<MachineStatus>> list(Selection selection) {
        return calls.lists("machines", MachineStatus.class).selected(Lists.paged(MACHINES), selection);
    }

    /** As {@link #list}, but no call is repeated, for a caller that keeps its own time. */
    public List<ServerReply<MachineStatus>> glance(Selection selection) {
        return calls.listsOnce("machines", MachineStatus.class).selected(Lists.paged(MACHINES), selection);
    }

    /** As {@link #list}, but a name that no machine has is refused. */
    public List<ServerReply<MachineStatus>> find(Selection selection) {
        selection.names().forEach(Client::requireValid);
        List<ServerReply<MachineStatus>> machines = new ArrayList<>(list(selection));
        Set<String> listed = machines.stream()
                .map(machine -> machine.json().path("name").asText())
                .collect(toSet());
        for (String name : selection.names().stream().distinct().toList()) {
            if (!listed.contains(name)) {
                // Only a read by name is sure to know of a machine that was accepted a moment ago.
                JsonNode machine = calls.get(path(name));
                if (!selection.isFiltered()) {
                    machines.add(new ServerReply<>(machine, MachineStatus.class));
                }
            }
        }
        return machines;
    }

    private List<Receipt> write(String method, Query query, byte @Nullable [] body) {
        return calls.write(method, query, body).machines();
    }

    private List<Receipt> writeCumulative(Query query, byte[] body) {
        return calls.writeCumulative(query, body).machines();
    }

    private static Query command(String name, @Nullable String uid, String verb) {
        return new Query(path(name) + "/" + verb).with("uid", uid);
    }

    private static String path(String name) {
        requireValid(name);
        return MACHINES + "/" + name;
    }

    private static String accountPath(String account) {
        if (!Names.isValidForAccount(account)) {
            throw Problem.Kind.NOT_FOUND.exception("There is no account named " + Texts.quoted(account) + ".");
        }
        return "/v1/accounts/" + account;
    }

    private static void requireValid(String name) {
        if (!Names.isValid(name)) {
            throw ProblemException.noMachine(name);
        }
    }
}
