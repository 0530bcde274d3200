package io.muster.simulator;

import io.muster.simulator.cloud.Account;
import io.muster.simulator.cloud.Cloud;
import io.muster.simulator.cloud.RunningCloud;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.control.CloudControl;
import io.muster.simulator.control.CloudKind;
import io.muster.simulator.control.ControlApi;
import io.muster.simulator.control.Setting;
import io.muster.simulator.http.Listener;
import io.muster.simulator.openstack.OpenStack;
import io.muster.simulator.openstack.control.OpenStackAct;
import io.muster.simulator.openstack.control.OpenStackLedger;
import io.muster.simulator.openstack.control.OpenStackSettings;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/** The simulated clouds and their control API, running in this process. */
public final class Simulator implements AutoCloseable {
    /**
     * How to run.
     *
     * @param advertise the host name by which clients reach the clouds
     * @param port the control API's port, which the clouds' ports follow; 0 gives each a free port
     */
    public record Options(
            Path directory, String host, String advertise, int port, Clock clock, RandomGenerator random) {}

    private final Options options;
    private final Deque<AutoCloseable> resources;
    private final DataDirectory directory;
    private final ControlApi controlApi = new ControlApi();
    private final List<Account> accounts = new ArrayList<>();
    private final URI controlUrl;
    private final URI openStackUrl;
    private final CloudControl<OpenStackLedger, OpenStackAct> openStack;

    private Simulator(Options options, Deque<AutoCloseable> resources) {
        this.options = options;
        this.resources = resources;
        directory = own(DataDirectory.lock(options.directory()));
        Listener control = listen(0);
        Listener openStackPort = listen(1);
        controlUrl = control.url(options.advertise());
        openStackUrl = openStackPort.url(options.advertise());
        openStack = run(OpenStack.KIND, OpenStackSettings.ALL, OpenStack::new, openStackPort);
        directory.writeAccounts(accounts);
        control.serve(controlApi);
    }

    /** Starts on free loopback ports, for a test. */
    public static Simulator start(Path directory, Clock clock) {
        return start(new Options(directory, "127.0.0.1", "127.0.0.1", 0, clock, new Random()));
    }

    /** Returns once every cloud is serving and the accounts file is written. */
    public static Simulator start(Options options) {
        Deque<AutoCloseable> resources = new ArrayDeque<>();
        try {
            return new Simulator(options, resources);
        } catch (RuntimeException e) {
            closeAll(resources);
            throw e;
        }
    }

    public URI controlUrl() {
        return controlUrl;
    }

    public Path accountsFile() {
        return directory.accountsFile();
    }

    /** The root of OpenStack's services. Keystone is at {@code /identity/v3}. */
    public URI openStackUrl() {
        return openStackUrl;
    }

    public CloudControl<OpenStackLedger, OpenStackAct> openStack() {
        return openStack;
    }

    private Listener listen(int offset) {
        return own(Listener.bind(options.host(), options.port() == 0 ? 0 : options.port() + offset));
    }

    private <L, A> CloudControl<L, A> run(
            CloudKind<L, A> kind, List<Setting<?>> settings, Function<Site, Cloud<L, A>> factory, Listener listener) {
        Site site = Site.create(listener.url(options.advertise()), settings, options.random());
        Cloud<L, A> cloud = factory.apply(site);
        site.store().open(directory.journal(kind));
        resources.add(site.store());
        RunningCloud<L, A> running = new RunningCloud<>(cloud, site, options.clock());
        accounts.add(cloud.account());
        controlApi.add(kind, running);
        listener.serve(running);
        return running;
    }

    /** Closes it ahead of the journals, which are last in line so that no call finds its journal closed. */
    private <T extends AutoCloseable> T own(T resource) {
        resources.push(resource);
        return resource;
    }

    @Override
    public void close() {
        closeAll(resources);
    }

    private static void closeAll(Deque<AutoCloseable> resources) {
        while (!resources.isEmpty()) {
            try {
                resources.pop().close();
            } catch (Exception e) {
                throw new IllegalStateException("The simulator did not stop cleanly", e);
            }
        }
    }
}
