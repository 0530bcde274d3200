package io.muster.cli;

import io.muster.cli.client.Client;
import io.muster.cli.client.Server;
import io.muster.cli.client.Sleeper;
import io.muster.cli.view.SystemTerminal;
import io.muster.cli.view.Terminal;
import java.io.InputStream;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** All that a command takes from the world, besides its arguments. */
public record Environment(
        Map<String, String> variables,
        InputStream input,
        Sleeper time,
        Supplier<String> ids,
        Terminal outputTerminal,
        Terminal errorTerminal,
        Terminal inputTerminal) {

    static Environment system(Map<String, String> variables, InputStream input) {
        boolean dumb = variables.getOrDefault("TERM", "dumb").matches("dumb|");
        return new Environment(
                variables,
                input,
                Sleeper.SYSTEM,
                () -> UUID.randomUUID().toString(),
                dumb ? Terminal.NONE : SystemTerminal.OUTPUT,
                dumb ? Terminal.NONE : SystemTerminal.ERRORS,
                SystemTerminal.INPUT);
    }

    /** For a command that another runs, and whose output it captures. */
    public Environment with(Map<String, String> otherVariables, InputStream otherInput) {
        return new Environment(otherVariables, otherInput, time, ids, Terminal.NONE, Terminal.NONE, Terminal.NONE);
    }

    /** Whether a person can be asked. */
    public boolean isAtTerminal() {
        return inputTerminal.size().isPresent();
    }

    boolean allowsColour() {
        return variables.getOrDefault("NO_COLOR", "").isEmpty();
    }

    /** The {@code notices} say why a call is being waited for. */
    public Client connect(Consumer<String> notices) {
        return new Client(Server.find(variables), time, ids, notices);
    }
}
