package io.muster.cli.operations;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.muster.cli.Muster;
import io.muster.cli.Output;
import io.muster.cli.client.ServerReply;
import io.muster.core.api.AuditEntry;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "audit",
        description = "Show who has sent which writes, the refused ones too, oldest first.",
        footerHeading = Muster.EXAMPLES,
        footer = {"  muster audit --since 2h", "  muster audit --actor ci --fleet shop"})
public final class AuditCommand implements Callable<Integer> {
    private static final List<String> HEADINGS = List.of("TIME", "ACTOR", "ACTION", "FLEET", "OUTCOME", "NAMES");

    @ParentCommand
    private Muster muster;

    @Mixin
    private Output output;

    @Option(names = "--actor", paramLabel = "NAME", description = "Only this caller's, named as in history.")
    private List<String> actors = List.of();

    @Option(names = "--fleet", paramLabel = "FLEET", description = "Only those to this fleet.")
    private List<String> fleets = List.of();

    @Option(
            names = "--since",
            paramLabel = "TIME",
            description = "Only those since then: 2h, 2030-01-31 or 2030-01-31T08:00:00Z.")
    private @Nullable String since;

    record Json(List<ServerReply<AuditEntry>> entries) {}

    @Override
    public Integer call() {
        List<ServerReply<AuditEntry>> entries = muster.connect().audit(actors, fleets, since);
        if (output.isJson()) {
            output.standard().json(new Json(entries));
        } else if (entries.isEmpty()) {
            output.standard().line("No writes.");
        } else {
            output.standard()
                    .table(Stream.concat(
                                    Stream.of(HEADINGS),
                                    ServerReply.values(entries).stream().map(AuditCommand::row))
                            .toList());
        }
        return Muster.OK;
    }

    private static List<String> row(AuditEntry entry) {
        return List.of(
                entry.at().truncatedTo(ChronoUnit.SECONDS).toString(),
                entry.actor(),
                entry.action(),
                requireNonNullElse(entry.fleet(), "-"),
                entry.outcome().id(),
                Stream.of(entry.someNames(), requireNonNullElse(entry.detail(), ""))
                        .filter(part -> !part.isEmpty())
                        .collect(joining(": ")));
    }
}
