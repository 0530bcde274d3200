package io.muster.system;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A stack's own processes, by their names in {@code stack.json}. */
record Processes(Stack stack) {
    void signal(String process, String signal) {
        Program.run(Map.of(), "", List.of("sh", "-c", "kill -s $0 $1", signal, pid(process)))
                .succeeded();
    }

    /** Suspends the process with its children, since PostgreSQL has one for each connection. */
    void freeze(String process) {
        signal(process, "STOP");
        signalChildren(process, "STOP");
    }

    void thaw(String process) {
        signalChildren(process, "CONT");
        signal(process, "CONT");
    }

    /** Returns once the supervisor has started another. */
    void kill(String process) {
        restart(process, () -> signal(process, "KILL"));
    }

    /** As {@link #kill}, but it may drain first. */
    void terminate(String process) {
        restart(process, () -> signal(process, "TERM"));
    }

    /** Returns once {@code cause} has ended the process, and the supervisor has started another. */
    void restart(String process, Runnable cause) {
        String pid = pid(process);
        cause.run();
        Stack.soon().until(() -> !List.of("", pid).contains(pid(process)));
    }

    private void signalChildren(String process, String signal) {
        List<String> command =
                new ArrayList<>(List.of("sh", "-c", "for pid; do kill -s $0 $pid || true; done", signal));
        ProcessHandle.of(Long.parseLong(pid(process)))
                .orElseThrow()
                .children()
                .forEach(child -> command.add(String.valueOf(child.pid())));
        Program.run(Map.of(), "", command).succeeded();
    }

    private String pid(String process) {
        return stack.about("/pids/" + process);
    }
}
