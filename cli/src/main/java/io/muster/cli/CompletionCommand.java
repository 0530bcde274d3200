package io.muster.cli;

import io.muster.cli.client.CommandException;
import io.muster.core.text.Texts;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "completion",
        description = "Print a script that completes commands and options in bash or zsh.",
        footerHeading = Muster.EXAMPLES,
        footer = "  source <(muster completion)")
final class CompletionCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "SHELL", arity = "0..1", description = "bash or zsh. One script serves both.")
    private String shell = "bash";

    @Override
    public Integer call() {
        if (!shell.matches("bash|zsh")) {
            throw new CommandException("there is completion for bash and zsh, but not for " + Texts.quoted(shell));
        }
        PrintWriter out = spec.commandLine().getOut();
        out.print(AutoComplete.bash(spec.root().name(), spec.root().commandLine()));
        out.flush();
        return Muster.OK;
    }
}
