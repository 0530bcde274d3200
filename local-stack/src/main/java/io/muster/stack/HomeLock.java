package io.muster.stack;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The right to start and stop processes in a home. The system takes it back from a holder that dies. */
final class HomeLock implements AutoCloseable {
    /** Closing any channel to a file drops this process's lock on it, so a second one must never be opened. */
    private static final Set<Path> HELD_HERE = ConcurrentHashMap.newKeySet();

    private static final Duration STOP_LIMIT = StopOrder.totalGrace().plusSeconds(15);

    private final StackHome home;
    private @Nullable FileChannel channel;

    HomeLock(StackHome home) {
        this.home = home;
    }

    /** For {@code up}. If another stack is starting or stopping in this home, waits to see how that ends. */
    void acquireUnlessRunning(StackOptions wanted) throws InterruptedException {
        await(Supervisor.START_LIMIT.plus(STOP_LIMIT), () -> {
            if (tryAcquire()) {
                return true;
            }
            Optional<ProcessList> other = ProcessList.ofLiveSupervisor(home);
            if (other.isPresent() && Files.exists(home.stackFile())) {
                throw AlreadyRunningException.of(other.get().options(), wanted);
            }
            return false;
        });
    }

    /** For {@code down}. Returns whether there was a supervisor to stop. */
    boolean acquireByStoppingHolder() throws InterruptedException {
        // The holder may also be another `down`, or a supervisor that has yet to write its process list.
        await(
                STOP_LIMIT,
                () -> tryAcquire() || ProcessList.ofLiveSupervisor(home).isPresent());
        if (channel != null) {
            return false;
        }
        Optional<ProcessId> supervisor = ProcessList.ofLiveSupervisor(home).map(ProcessList::supervisor);
        if (supervisor.isPresent()) {
            supervisor.get().signal("TERM");
            Patience.await(STOP_LIMIT, () -> !supervisor.get().alive());
            supervisor.get().kill();
        }
        await(STOP_LIMIT, this::tryAcquire);
        return true;
    }

    private void await(Duration limit, BooleanSupplier condition) throws InterruptedException {
        if (!Patience.await(limit, condition)) {
            throw new StackException("another `muster up` or `muster down` is still at work in " + home.root());
        }
    }

    private boolean tryAcquire() {
        if (!HELD_HERE.add(home.lockFile())) {
            return false;
        }
        try {
            FileChannel opened = FileChannel.open(home.lockFile(), CREATE, WRITE);
            if (opened.tryLock() == null) {
                opened.close();
            } else {
                channel = opened;
            }
            return channel != null;
        } catch (IOException e) {
            throw new StackException("cannot lock " + home.root(), e);
        } finally {
            if (channel == null) {
                HELD_HERE.remove(home.lockFile());
            }
        }
    }

    /** Stops what a killed supervisor left running, and returns whether there was anything. */
    boolean stopOrphans() throws IOException, InterruptedException {
        Files.deleteIfExists(home.stackFile());
        List<ProcessList.Child> orphans = ProcessList.read(home).stream()
                .flatMap(processes -> processes.children().stream())
                .filter(child -> child.process().alive())
                .toList();
        StopOrder.stopInOrder(orphans);
        Postgres.killLeftovers(home);
        Files.deleteIfExists(home.processListFile());
        return !orphans.isEmpty();
    }

    @Override
    public void close() throws IOException {
        if (channel != null) {
            channel.close();
            channel = null;
            HELD_HERE.remove(home.lockFile());
        }
    }
}
