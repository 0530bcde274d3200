package io.muster.stack;

import java.util.List;
import java.util.Optional;

/** Who runs a home's stack and what it has started, kept on disk for whoever has to clear up after it. */
record Roster(ProcessId supervisor, StackOptions options, List<Child> children) {
    record Child(String name, Tier tier, ProcessId process) {}

    static Optional<Roster> read(StackHome home) {
        return PrivateFiles.readJson(home.rosterFile(), Roster.class);
    }

    static Optional<Roster> ofLiveSupervisor(StackHome home) {
        return read(home).filter(roster -> roster.supervisor().alive());
    }
}
