package io.muster.stack;

import java.util.List;
import java.util.Optional;

/** Who runs a home's stack and what it has started, kept on disk for whoever has to clear up after it. */
record ProcessList(ProcessId supervisor, StackOptions options, List<Child> children) {
    record Child(String name, StopOrder tier, ProcessId process) {}

    static Optional<ProcessList> read(StackHome home) {
        return PrivateFiles.readJson(home.processListFile(), ProcessList.class);
    }

    static Optional<ProcessList> ofLiveSupervisor(StackHome home) {
        return read(home).filter(processes -> processes.supervisor().alive());
    }
}
