package io.muster.stack;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Runs a set of programs in a home, and keeps the process list and {@code stack.json} true. */
final class Supervisor {
    static final Duration START_LIMIT = Duration.ofMinutes(5);

    private static final long ROTATION_CHECK_MILLIS = 5_000;

    /** By then a stack that was started for one command has stopped, and one that stays has loaded most of what it needs. */
    private static final Duration BEFORE_ARCHIVING = Duration.ofSeconds(10);

    private enum Phase {
        STARTING,
        READY,
        STOPPING
    }

    private final StackHome home;
    private final StackOptions options;
    private final Consumer<String> notices;
    private final List<ProcessRestarter> restarters;
    private final Thread rotation = new Thread(this::rotateLogs, "rotate-logs");
    private final Thread archiving = new Thread(this::archiveClasses, "archive-classes");
    private volatile Phase phase = Phase.STARTING;

    Supervisor(StackHome home, StackOptions options, List<Program> programs, Consumer<String> notices) {
        this.home = home;
        this.options = options;
        this.notices = notices;
        this.restarters = programs.stream()
                .map(program -> new ProcessRestarter(program, home, this::publishOrComplain, this::noticeOnceReady))
                .toList();
    }

    /** Returns once every program is ready. If it throws, the caller must still call {@link #stop}. */
    void start(Duration limit) throws IOException, InterruptedException {
        launch();
        boolean ready = Patience.await(limit, () -> {
            requireNotStopping();
            restarters.forEach(ProcessRestarter::requireNotDying);
            return restarters.stream().allMatch(ProcessRestarter::isReady);
        });
        if (!ready) {
            // Programs are listed before those that depend on them, so the first is the one to blame.
            for (ProcessRestarter restarter : restarters) {
                if (!restarter.isReady()) {
                    throw restarter.notReadyAfter(limit);
                }
            }
        }
        announce();
    }

    void stop() throws IOException, InterruptedException {
        boolean wasStarting;
        synchronized (this) {
            wasStarting = phase == Phase.STARTING;
            phase = Phase.STOPPING;
        }
        rotation.interrupt();
        archiving.interrupt();
        archiving.join(ProcessId.KILL_LIMIT.toMillis());
        restarters.forEach(ProcessRestarter::retire);
        for (ProcessRestarter restarter : restarters) {
            restarter.awaitRetired();
        }
        try {
            if (wasStarting) {
                // A service that is waiting for its database does not heed a signal, and has nothing to drain.
                for (ProcessRestarter restarter : restarters) {
                    restarter.killIfStartingService();
                }
            }
            Files.deleteIfExists(home.stackFile());
        } finally {
            StopOrder.stopInOrder(children());
        }
        Postgres.killLeftovers(home);
        PrivateFiles.deleteTree(home.classLists());
        Files.deleteIfExists(home.processListFile());
    }

    private StackFile stackFile() {
        Map<String, Long> pids = new LinkedHashMap<>();
        children().forEach(child -> pids.put(child.name(), child.process().pid()));
        return StackFile.of(options, pids);
    }

    private synchronized void launch() throws IOException {
        requireNotStopping();
        publish();
        restarters.forEach(restarter -> restarter.start(restarters));
        rotation.setDaemon(true);
        rotation.start();
    }

    private synchronized void announce() throws IOException {
        requireNotStopping();
        phase = Phase.READY;
        publish();
        archiving.setDaemon(true);
        archiving.start();
    }

    private void requireNotStopping() {
        if (phase == Phase.STOPPING) {
            throw new StackException("the stack was stopped before it was ready");
        }
    }

    private synchronized void publish() throws IOException {
        ProcessId self = ProcessId.of(ProcessHandle.current().pid());
        PrivateFiles.writeJson(home.processListFile(), new ProcessList(self, options, children()));
        if (phase == Phase.READY) {
            PrivateFiles.writeJson(home.stackFile(), stackFile());
        }
    }

    private void publishOrComplain() {
        try {
            publish();
        } catch (IOException e) {
            notices.accept(new StackException("cannot record a new process", e).getMessage());
        }
    }

    /** Trouble during the start is told once, by the failure of the start. */
    private void noticeOnceReady(String notice) {
        if (phase == Phase.READY) {
            notices.accept(notice);
        }
    }

    private List<ProcessList.Child> children() {
        return restarters.stream()
                .flatMap(restarter -> restarter.child().stream())
                .toList();
    }

    private void archiveClasses() {
        try {
            Thread.sleep(BEFORE_ARCHIVING.toMillis());
            for (ProcessRestarter restarter : restarters) {
                restarter.archiveClasses();
            }
        } catch (IOException | StackException e) {
            noticeOnceReady("later starts will be no quicker: " + e.getMessage());
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
    }

    private void rotateLogs() {
        boolean failing = false;
        while (phase != Phase.STOPPING) {
            try {
                Thread.sleep(ROTATION_CHECK_MILLIS);
                Logs.rotate(home.logs());
                failing = false;
            } catch (IOException e) {
                if (!failing) {
                    noticeOnceReady(new StackException("cannot rotate the logs", e).getMessage());
                }
                failing = true;
            } catch (InterruptedException e) {
                return;
            }
        }
    }
}
