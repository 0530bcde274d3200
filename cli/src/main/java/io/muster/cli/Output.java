package io.muster.cli;

import io.muster.cli.view.Printer;
import io.muster.cli.view.Screen;
import io.muster.cli.view.Terminal;
import java.io.PrintWriter;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The {@code --json} option, and where each kind of output goes under it. */
public final class Output {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(names = "--json", description = "Print only JSON on standard output.")
    private boolean json;

    private @Nullable Printer standard;
    private @Nullable Printer errors;

    public boolean isJson() {
        return json;
    }

    /** Words for a person, which make way for JSON. */
    public Printer words() {
        return json ? errors() : standard();
    }

    public Printer errors() {
        if (errors == null) {
            errors = printer(spec.commandLine().getErr(), environment().errorTerminal());
        }
        return errors;
    }

    public Printer standard() {
        if (standard == null) {
            standard = printer(
                    spec.commandLine().getOut(),
                    json ? Terminal.NONE : environment().outputTerminal());
        }
        return standard;
    }

    /** A way to redraw {@link #words} in place, if they go to a terminal. */
    public Optional<Screen> screen() {
        return json
                ? Screen.on(
                        spec.commandLine().getErr(),
                        environment().errorTerminal(),
                        environment().allowsColour())
                : Screen.on(
                        spec.commandLine().getOut(),
                        environment().outputTerminal(),
                        environment().allowsColour());
    }

    public void jsonIfAsked(Record value) {
        if (json) {
            standard().json(value);
        }
    }

    private Printer printer(PrintWriter writer, Terminal terminal) {
        return terminal.size()
                .map(size -> new Printer(writer, size.columns(), environment().allowsColour()))
                .orElseGet(() -> new Printer(writer));
    }

    private Environment environment() {
        return ((Muster) spec.root().userObject()).environment();
    }
}
