package io.muster.cli;

import io.muster.cli.view.Printer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The {@code --json} option, and where each kind of output goes under it. */
final class Output {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(names = "--json", description = "Print only JSON on standard output.")
    private boolean json;

    boolean isJson() {
        return json;
    }

    /** Words for a person, which make way for JSON. */
    Printer words() {
        return json ? errors() : standard();
    }

    Printer errors() {
        return new Printer(spec.commandLine().getErr());
    }

    Printer standard() {
        return new Printer(spec.commandLine().getOut());
    }

    void jsonIfAsked(Record value) {
        if (json) {
            standard().json(value);
        }
    }
}
