package io.muster.stack;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps one program running, from a thread of its own. */
final class ProcessRestarter {
    private static final Duration FIRST_BACKOFF = Duration.ofMillis(250);
    private static final Duration LONGEST_BACKOFF = Duration.ofSeconds(10);
    /** A process that lives this long was not part of a crash loop. */
    private static final Duration STEADY = Duration.ofSeconds(20);

    private static final int TRIES_AT_START = 3;

    /** The end of a process, or of an attempt to start one, with what it wrote last. */
    private record Death(int number, String cause, List<String> lastLines) {}

    private final Program program;
    private final StackHome home;
    private final Runnable onNewProcess;
    private final Consumer<String> notices;
    private final Thread thread;

    private volatile List<ProcessRestarter> needs = List.of();
    private volatile @Nullable ProcessId process;
    private volatile @Nullable ProcessId seenReady;
    private volatile @Nullable Death lastDeath;
    private volatile long logOffset;

    ProcessRestarter(Program program, StackHome home, Runnable onNewProcess, Consumer<String> notices) {
        this.program = program;
        this.home = home;
        this.onNewProcess = onNewProcess;
        this.notices = notices;
        this.thread = new Thread(this::keepRunning, "keep-" + program.name());
        this.thread.setDaemon(true);
    }

    static Duration backoff(int quickDeaths) {
        Duration doubled = FIRST_BACKOFF.multipliedBy(1L << Math.min(quickDeaths, 16));
        return doubled.compareTo(LONGEST_BACKOFF) < 0 ? doubled : LONGEST_BACKOFF;
    }

    void start(List<ProcessRestarter> all) {
        needs = all.stream()
                .filter(other -> program.needs().contains(other.program.name()))
                .toList();
        thread.start();
    }

    /** Starts no more processes. The one that is running stays. */
    void retire() {
        thread.interrupt();
    }

    void awaitRetired() throws InterruptedException {
        thread.join(Duration.ofMinutes(1).toMillis());
    }

    Optional<ProcessList.Child> child() {
        return Optional.ofNullable(process).map(id -> new ProcessList.Child(program.name(), program.tier(), id));
    }

    /** Whether the present process has been seen to be ready. */
    boolean isReady() {
        ProcessId current = process;
        if (current == null || !current.alive()) {
            return false;
        }
        if (!current.equals(seenReady) && program.isReady(current.pid())) {
            seenReady = current;
        }
        return current.equals(seenReady);
    }

    void archiveClasses() throws IOException, InterruptedException {
        ProcessId current = process;
        ClassArchive archive = program.classArchive().orElse(null);
        if (current != null && archive != null) {
            archive.makeIfAbsent(current.pid());
        }
    }

    void killIfStartingService() throws InterruptedException {
        ProcessId current = process;
        if (current != null && program.tier() == StopOrder.SERVICES && !isReady()) {
            current.kill();
        }
    }

    void requireNotDying() {
        Death death = lastDeath;
        if (death != null && death.number() >= TRIES_AT_START) {
            throw failure("could not start (" + death.cause() + ")", death.lastLines());
        }
    }

    StackException notReadyAfter(Duration limit) {
        return failure("is not ready after " + limit.toSeconds() + " s", Logs.lastUsefulLines(log(), logOffset));
    }

    private StackException failure(String what, List<String> lines) {
        return new StackException(program.name() + " " + what + "; see " + log()
                + lines.stream().map(line -> "\n  " + line).collect(Collectors.joining()));
    }

    private void keepRunning() {
        try {
            Patience.await(Supervisor.START_LIMIT, () -> needs.stream().allMatch(ProcessRestarter::isReady));
            int quickDeaths = 0;
            for (int number = 1; !thread.isInterrupted(); number++) {
                long begun = System.nanoTime();
                String cause = runOnce();
                if (thread.isInterrupted()) {
                    return;
                }
                lastDeath = new Death(number, cause, Logs.lastUsefulLines(log(), logOffset));
                if (System.nanoTime() - begun > STEADY.toNanos()) {
                    quickDeaths = 0;
                }
                notices.accept(program.name() + " stopped (" + cause + "); starting it again");
                Thread.sleep(backoff(quickDeaths++).toMillis());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns why the process ended, or why it could not begin. */
    private String runOnce() throws InterruptedException {
        try {
            logOffset = log().toFile().length();
            Process started = program.prepare().start(home.root(), log());
            process = ProcessId.of(started.pid());
            onNewProcess.run();
            return "exit status " + started.waitFor();
        } catch (IOException e) {
            return new StackException("setting it up failed", e).getMessage();
        } catch (StackException e) {
            return e.getMessage();
        }
    }

    private Path log() {
        return home.log(program.name());
    }
}
