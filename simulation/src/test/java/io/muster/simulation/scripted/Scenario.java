package io.muster.simulation.scripted;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.access.Rights;
import io.muster.core.api.AccountStatus;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.PoolStatus;
import io.muster.core.api.Reply;
import io.muster.core.api.Statuses;
import io.muster.core.event.Event;
import io.muster.core.event.Patience;
import io.muster.core.files.Documents;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Phase;
import io.muster.core.spec.CloudKind;
import io.muster.core.spec.Request;
import io.muster.core.spec.Secret;
import io.muster.core.wishes.Precondition;
import io.muster.engine.requests.Intake;
import io.muster.engine.retention.KeepHistory;
import io.muster.provisioning.cloud.Account;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.readiness.Prober;
import io.muster.provisioning.runtime.ProvisionerService;
import io.muster.simulation.LogObserver;
import io.muster.simulation.clouds.Project;
import io.muster.simulation.clouds.Resource;
import io.muster.simulation.memory.MemoryLog;
import io.muster.simulation.services.ServiceProcess;
import io.muster.simulation.services.Services;
import io.muster.simulation.world.Timeline;
import io.muster.simulation.world.Weather;
import io.muster.simulation.world.World;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** One replica of each service and one account, for cases that are written out step by step. No fault comes unless the test makes it. */
final class Scenario {
    static final Duration SETTLE_TIME = Duration.ofSeconds(60);

    private final World world;
    final Timeline time;
    final Project cloud;
    final List<Event> log;

    final Services services;

    /** Those of the caller, and the id of its requests. */
    Rights rights = Rights.UNLIMITED;

    String requestId;

    private final LogObserver observer;
    private final ServiceProcess<ProvisionerService> provisioner;
    private final CloudKind kind;
    private Account account;

    Scenario() {
        this("openstack");
    }

    Scenario(String cloudId) {
        this(cloudId, null);
    }

    Scenario(String cloudId, Duration keepHistory) {
        this(new World(1, null), cloudId, keepHistory, null, log -> {});
    }

    /** Stops this installation for good, and starts another on the same cloud, with a log that {@code fill} has written. */
    Scenario succeededBy(Consumer<MemoryLog> fill) {
        services.all.forEach(service -> service.replicas.forEach(replica -> replica.kill(Duration.ofDays(365))));
        return new Scenario(world, kind.id(), world.keepHistory == null ? null : world.keepHistory.time(), cloud, fill);
    }

    private Scenario(World world, String cloudId, Duration keepHistory, Project existing, Consumer<MemoryLog> fill) {
        this.world = world;
        time = world.time;
        world.keepHistory = keepHistory == null ? null : new KeepHistory(keepHistory);
        kind = new CloudKind(cloudId);
        cloud = existing != null ? existing : Project.of(kind, world, "lab");
        cloud.habits.buildTime = Duration.ofSeconds(3);
        cloud.habits.deleteTime = Duration.ofSeconds(1);
        cloud.habits.checksQuotaLate = false;
        cloud.habits.needsPorts = false;
        world.skewsClocks = false;
        setLatency(Duration.ofMillis(10));
        services = new Services(world, 1, true, any -> List.of(account));
        observer = new LogObserver(world, services.log);
        fill.accept(services.log);
        log = observer.events;
        provisioner = services.provisioners.replicas.get(0);
        account = newAccount();
        runUntil(() -> !services.requestTables.accounts().isEmpty() && services.areInStep());
    }

    /** The most that a hop between two threads or processes takes. */
    void setLatency(Duration most) {
        world.weather = new Weather(0, 0, 0, false, most, Duration.ZERO);
    }

    /** What an event takes on top of that to reach its readers. */
    void setLogLag(Duration lag) {
        services.all.forEach(service -> service.lag = lag);
    }

    /** Applies one fleet entry, given without its account, and by default with size {@code small} and what else the cloud needs. */
    void apply(String entry) {
        String needed = kind.id().equals("azure")
                ? "image: 'a:b:c:latest', network: private, sshKey: ssh-ed25519 AAAAexample"
                : "image: base";
        applyFile("{<<: {account: lab, size: small, %s}, %s}".formatted(needed, entry));
    }

    void applyFile(String yaml) {
        obey(intake().read(rights, reader -> reader.readFleets(Documents.parse(yaml.getBytes(UTF_8)))));
    }

    /** Applies the pool {@code web}, by default with image {@code base} and size {@code small}. */
    Reply applyPool(String keys) {
        return ask("pools: [{<<: {name: web, account: lab, image: base, size: small}, %s}]".formatted(keys));
    }

    /** As status-service has it. */
    PoolStatus pool() {
        return services.statusTables.find("web").orElseThrow();
    }

    /** Runs until the pool is in that state, with all that has been asked for taken into account. */
    void awaitPool(PoolStatus.State state) {
        runUntil(() -> services.areInStep()
                && observer.poolStatus("web")
                        .filter(status -> status.state() == state)
                        .equals(services.statusTables.find("web"))
                && services.statusTables.find("web").isPresent());
    }

    void retry(String name) {
        obey(new Request.Retry(name, null));
    }

    void destroy(String name) {
        obey(new Request.Destroy(name, null));
    }

    void destroyFleet(String fleet) {
        obey(new Request.DestroyFleet(fleet));
    }

    /** Any request in the form that {@code muster.requests} takes, such as {@code stop: web}. */
    Reply ask(String yaml) {
        return obey(intake().read(rights, reader -> reader.read(Documents.parse(("{" + yaml + "}").getBytes(UTF_8)))));
    }

    /** What each ready check finds wrong from now on. */
    void setGuests(Function<Prober.Target, Optional<String>> guests) {
        services.guests = guests;
    }

    /** The instance that the machine's status names, by the cloud's records. */
    Resource instanceOf(String name) {
        return cloud.instance(status(name).instanceId()).orElseThrow();
    }

    void await(String name, Phase phase) {
        runUntil(() -> status(name).phase() == phase);
    }

    /** request-service is down for so long. */
    void takeRequestsDown(Duration downtime) {
        services.requests.replicas.get(0).kill(downtime);
        time.run(downtime);
    }

    /** Returns once the provisioner has confirmed it. */
    void pause(boolean wanted) {
        intake().pause("lab", wanted, "test", Rights.UNLIMITED);
        runUntil(() -> health().paused() == wanted);
    }

    Machine expected(String name) {
        return services.requests.database.journal(name).expected().machine();
    }

    MachineStatus status(String name) {
        return Statuses.of(services.requests.database.journal(name).expected(), time.instant())
                .orElseThrow();
    }

    List<MachineStatus> statuses() {
        return machines().map(journal -> status(journal.name())).toList();
    }

    long count(Phase phase) {
        return machines()
                .filter(journal -> journal.expected().machine().phase() == phase)
                .count();
    }

    AccountStatus health() {
        return services.requestTables.accounts().get(0);
    }

    List<String> strays() {
        return health().strays();
    }

    /** What a create of the machine would carry under that token. */
    Job job(String name, String token) {
        Machine machine = expected(name);
        String installation = services.requestTables.installation().orElseThrow();
        return new Job(
                installation,
                token,
                name,
                machine.order().spec(),
                machine.attempt().launch(),
                null,
                Secret::sealed);
    }

    void runSeconds(long seconds) {
        time.run(Duration.ofSeconds(seconds));
    }

    void runUntil(BooleanSupplier condition) {
        assertThat(time.runUntil(Duration.ofMinutes(30), condition))
                .as("the awaited condition")
                .isTrue();
    }

    /** Drops every service's database, and returns once they have caught up. */
    void rebuildAll() {
        runUntil(services::areInStep);
        services.all.forEach(service -> service.restore(true));
        runUntil(services::areInStep);
    }

    void mendAccount() {
        account = newAccount();
        services.accountsChanged();
    }

    /** As after {@code kill -9}. */
    void restart() {
        provisioner.kill(Duration.ZERO);
    }

    /** No provisioner works until {@link #restart}. */
    void crash() {
        provisioner.kill(Duration.ofDays(365));
    }

    /** As after SIGTERM. */
    void drainAndRestart() {
        runUntil(provisioner.service().dispatcher()::drain);
        provisioner.stop(Duration.ZERO);
    }

    private Stream<Journal> machines() {
        return services.requests.database.allJournals().stream()
                .filter(journal -> journal.expected().machine() != null);
    }

    private Intake intake() {
        return services.requests.replicas.get(0).service().intake();
    }

    private Reply obey(Request request) {
        return services.requests
                .replicas
                .get(0)
                .engine()
                .store()
                .call(() -> intake().obey(request, rights.cause("test", requestId, null), rights, Precondition.NONE));
    }

    /** It is equal to no earlier one, as if its credentials had been changed. */
    private Account newAccount() {
        return new Account(
                "lab",
                kind,
                new Patience(SETTLE_TIME, Duration.ofMinutes(20), Duration.ofMinutes(5)),
                Duration.ofMinutes(1),
                8,
                permit -> cloud.connect(provisioner, permit));
    }
}
