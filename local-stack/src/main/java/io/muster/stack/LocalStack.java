package io.muster.stack;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A whole stack, supervised from this JVM. It stops when it is closed, or when the JVM is asked to exit. */
public final class LocalStack implements AutoCloseable {
    private final StackHome home;
    private final HomeLock lock;
    private final Consumer<String> notices;

    private final Thread exitHook = new Thread(this::stopOnExit, "stop-stack");
    private final CountDownLatch stopped = new CountDownLatch(1);
    private @Nullable Supervisor supervisor;

    private LocalStack(StackHome home, Consumer<String> notices) {
        this.home = home;
        this.lock = new HomeLock(home);
        this.notices = notices;
    }

    /**
     * Starts a stack and returns when all of it is ready. If it throws, nothing that it started is left running.
     *
     * @param notices told of restarts and the like, one line at a time
     * @throws StackException if the stack cannot start
     */
    public static LocalStack start(
            Installation installation, StackHome home, StackOptions options, Consumer<String> notices)
            throws InterruptedException {
        return new LocalStack(home, notices).startOrClose(installation, options, false);
    }

    /** For work on the log that no service may see. */
    static LocalStack startKafkaAlone(Installation installation, StackHome home, StackOptions options)
            throws InterruptedException {
        return new LocalStack(home, notice -> {}).startOrClose(installation, options, true);
    }

    /** The first port of a block in which all that a stack needs are free. */
    public static int freePort() {
        return Ports.anyFree(new Random()).first();
    }

    /** Stops a home's stack, whichever process runs it. Returns whether there was one, once all of it is gone. */
    public static boolean down(StackHome home) throws InterruptedException {
        if (!Files.exists(home.lockFile())) {
            return false;
        }
        try (HomeLock lock = new HomeLock(home)) {
            boolean hadSupervisor = lock.acquireByStoppingHolder();
            boolean hadOrphans = lock.stopOrphans();
            return hadSupervisor || hadOrphans;
        } catch (IOException e) {
            throw new StackException("cannot stop the stack", e);
        }
    }

    public StackHome home() {
        return home;
    }

    /** Its addresses and its present pids. */
    public StackFile stackFile() {
        return home.readStackFile().orElseThrow(() -> new StackException("the stack has stopped"));
    }

    public void awaitStopped() throws InterruptedException {
        stopped.await();
    }

    /** Stops every process in order, and returns when all are gone. */
    @Override
    public void close() {
        stop();
        ExitHooks.remove(exitHook);
    }

    private LocalStack startOrClose(Installation installation, StackOptions options, boolean kafkaAlone)
            throws InterruptedException {
        Runtime.getRuntime().addShutdownHook(exitHook);
        boolean ready = false;
        try {
            options.requireReadableAccounts();
            home.create();
            lock.acquireUnlessRunning(options);
            if (lock.stopOrphans()) {
                notices.accept("stopped the processes that an earlier stack left behind");
            }
            options.ports().requireFree(options.runsSimulator(), options.replicas());
            home.generateSecrets();
            List<Program> programs = kafkaAlone
                    ? List.of(new Kafka(installation, home, options.ports()))
                    : programs(installation, options);
            adopt(new Supervisor(home, options, programs, notices)).start(Supervisor.START_LIMIT);
            ready = true;
            return this;
        } catch (IOException e) {
            throw new StackException("cannot start the stack", e);
        } finally {
            if (!ready) {
                close();
            }
        }
    }

    private List<Program> programs(Installation installation, StackOptions options) throws InterruptedException {
        List<Program> programs = new ArrayList<>();
        programs.add(new Kafka(installation, home, options.ports()));
        programs.add(new Postgres(installation, home, options.ports(), OrdinaryUser.prefix(home)));
        if (options.runsSimulator()) {
            programs.add(new Simulator(installation, home, options.ports()));
        }
        for (Replica replica : Replica.all(options)) {
            programs.add(new ReplicaProgram(
                    replica, new ServiceProgram(replica.service(), installation, home, options), home));
        }
        return programs;
    }

    private synchronized Supervisor adopt(Supervisor created) {
        if (stopped.getCount() == 0) {
            throw new StackException("the stack was stopped before it was ready");
        }
        supervisor = created;
        return created;
    }

    private void stopOnExit() {
        notices.accept("stopping");
        stop();
    }

    private synchronized void stop() {
        // An interrupt that led here must not cut short the stop as well.
        boolean interrupted = Thread.interrupted();
        try (lock) {
            if (supervisor != null) {
                supervisor.stop();
                supervisor = null;
            }

        } catch (IOException e) {
            throw new StackException("cannot stop the stack cleanly", e);
        } catch (InterruptedException e) {
            interrupted = true;
        } finally {
            stopped.countDown();
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
