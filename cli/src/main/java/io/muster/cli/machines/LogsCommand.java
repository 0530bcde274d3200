package io.muster.cli.machines;

import com.fasterxml.jackson.annotation.JsonValue;
import io.muster.cli.Muster;
import io.muster.cli.Output;
import io.muster.cli.client.ServerReply;
import io.muster.core.api.ConsoleOutput;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "logs",
        description = {
            "Print the end of a machine's serial console.",
            "It can hold secrets, so it needs a token that may write."
        },
        footerHeading = Muster.EXAMPLES,
        footer = "  muster logs web-2 | tail -40")
public final class LogsCommand implements Callable<Integer> {
    /** Colours, cursor moves and window titles. The printer would disarm them, and leave their parameters in the text. */
    private static final Pattern ESCAPE_SEQUENCE =
            Pattern.compile("\\e(\\[[0-?]*+[ -/]*+[@-~]|][^\\a\\e\\n]*+\\a?|[ -/]*+[0-~])");

    /** A serial line may end with more than one carriage return. */
    private static final Pattern RETURNS = Pattern.compile("\r++\n?");

    @ParentCommand
    private Muster muster;

    @Parameters(paramLabel = "NAME", description = "The machine.")
    private String name = "";

    @Mixin
    private Output output;

    record Json(@JsonValue ServerReply<ConsoleOutput> console) {}

    @Override
    public Integer call() {
        ServerReply<ConsoleOutput> console = muster.connect().logs(name);
        String text = console.value().text();
        if (output.isJson()) {
            output.standard().json(new Json(console));
        } else if (text.isBlank()) {
            output.errors().line("The cloud has nothing from the console of " + name + " yet.");
        } else {
            output.standard()
                    .verbatim(RETURNS.matcher(ESCAPE_SEQUENCE.matcher(text).replaceAll(""))
                            .replaceAll("\n"));
        }
        return Muster.OK;
    }
}
