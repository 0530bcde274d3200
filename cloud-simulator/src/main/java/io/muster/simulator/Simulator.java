package io.muster.simulator;

import static java.util.Objects.requireNonNull;

import io.muster.simulator.aws.AwsSide;
import io.muster.simulator.azure.AzureSide;
import io.muster.simulator.cloud.Account;
import io.muster.simulator.cloud.Cloud;
import io.muster.simulator.cloud.Host;
import io.muster.simulator.cloud.RunningCloud;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.control.CloudControl;
import io.muster.simulator.control.CloudKind;
import io.muster.simulator.control.ControlApi;
import io.muster.simulator.control.Setting;
import io.muster.simulator.http.Listener;
import io.muster.simulator.maas.MaasSide;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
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
    private final Map<CloudKind<?, ?>, Running> clouds = new HashMap<>();

    private record Running(URI url, CloudControl<?, ?> control) {}

    private Simulator(Options options, Deque<AutoCloseable> resources) {
        this.options = options;
        this.resources = resources;
        directory = own(DataDirectory.lock(options.directory()));
        Host host = new Hosting();
        Listener control = host.listen(0, Listener::bind);
        controlUrl = control.url(options.advertise());
        host.run(OpenStack.KIND, OpenStackSettings.ALL, OpenStack::new, host.listen(1, Listener::bind));
        AwsSide.start(host, 2);
        AzureSide.start(host, 3);
        MaasSide.start(host, 4);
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

    public URI url(CloudKind<?, ?> kind) {
        return requireNonNull(clouds.get(kind)).url();
    }

    @SuppressWarnings("unchecked") // Each control is stored under its own kind.
    public <L, A> CloudControl<L, A> control(CloudKind<L, A> kind) {
        return (CloudControl<L, A>) requireNonNull(clouds.get(kind)).control();
    }

    /** The root of OpenStack's services. Keystone is at {@code /identity/v3}. */
    public URI openStackUrl() {
        return url(OpenStack.KIND);
    }

    public CloudControl<OpenStackLedger, OpenStackAct> openStack() {
        return control(OpenStack.KIND);
    }

    private final class Hosting implements Host {
        @Override
        public Path directory() {
            return options.directory();
        }

        @Override
        public String advertisedName() {
            return options.advertise();
        }

        @Override
        public Listener listen(int portOffset, BiFunction<String, Integer, Listener> bind) {
            return own(bind.apply(options.host(), options.port() == 0 ? 0 : options.port() + portOffset));
        }

        @Override
        public <L, A> void run(
                CloudKind<L, A> kind,
                List<Setting<?>> settings,
                Function<Site, Cloud<L, A>> factory,
                Listener listener) {
            URI url = listener.url(options.advertise());
            Site site = Site.create(url, settings, options.random());
            Cloud<L, A> cloud = factory.apply(site);
            site.store().open(directory.journal(kind));
            resources.add(site.store());
            RunningCloud<L, A> running = new RunningCloud<>(cloud, site, options.clock());
            accounts.add(cloud.account());
            controlApi.add(kind, running);
            listener.serve(running);
            clouds.put(kind, new Running(url, running));
        }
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
