package io.muster.stack;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** A process, told by its start time from any later one that gets the same pid. */
record ProcessId(long pid, String started) {
    private static final Path BOOT_ID = Path.of("/proc/sys/kernel/random/boot_id");
    static final Duration KILL_LIMIT = Duration.ofSeconds(15);

    static ProcessId of(long pid) {
        return new ProcessId(pid, startOf(pid).orElse("already gone"));
    }

    boolean alive() {
        return startOf(pid).filter(started::equals).isPresent();
    }

    /** Sends a signal such as TERM, and wakes the process in case it is suspended. */
    void signal(String name) throws InterruptedException {
        if (!alive()) {
            return;
        }
        try {
            // Java itself can send only TERM and KILL.
            new ProcessBuilder("/bin/sh", "-c", "kill -s $0 $1 && kill -s CONT $1", name, Long.toString(pid))
                    .redirectError(Redirect.DISCARD)
                    .start()
                    .waitFor();
        } catch (IOException e) {
            ProcessHandle.of(pid).ifPresent(ProcessHandle::destroy);
        }
    }

    void kill() throws InterruptedException {
        if (alive()) {
            ProcessHandle.of(pid).ifPresent(ProcessHandle::destroyForcibly);
        }
        if (!Patience.await(KILL_LIMIT, () -> !alive())) {
            throw new StackException("process " + pid + " is still there after being killed");
        }
    }

    private static Optional<String> startOf(long pid) {
        if (Files.exists(BOOT_ID)) {
            return linuxStartOf(pid);
        }
        return ProcessHandle.of(pid)
                .flatMap(process -> process.info().startInstant())
                .map(Instant::toString);
    }

    /** Java's own answer shifts whenever the clock is set, and counts a zombie that nobody reaps as alive. */
    private static Optional<String> linuxStartOf(long pid) {
        try {
            String stat = Files.readString(Path.of("/proc/" + pid + "/stat"), ISO_8859_1);
            String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
            String state = fields[0];
            String threads = fields[17];
            String startTicks = fields[19];
            // A zombie keeps its ports until its last thread has ended.
            if (state.equals("Z") && Integer.parseInt(threads) <= 1) {
                return Optional.empty();
            }
            return Optional.of(Files.readString(BOOT_ID).strip() + "+" + startTicks);
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
