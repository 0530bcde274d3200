package io.muster.cli.export;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.cli.Muster;
import io.muster.cli.Output;
import io.muster.cli.client.CommandException;
import io.muster.cli.client.Selection;
import io.muster.cli.client.ServerReply;
import io.muster.cli.machines.Filters;
import io.muster.cli.view.Phrases;
import io.muster.core.api.AppliedSpec;
import io.muster.core.spec.Secret;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "get",
        description = {
            "Print what was applied to machines, as a fleet file.",
            "Applying it changes nothing. It has no secrets."
        },
        footerHeading = Muster.EXAMPLES,
        footer = {"  muster get --fleet shop > shop.yaml", "  muster get web-1 db --json"})
public final class GetCommand implements Callable<Integer> {
    @ParentCommand
    private Muster muster;

    @Parameters(paramLabel = "NAME", description = "The machines. Or select them with --fleet and -l.")
    private List<String> names = new ArrayList<>();

    @Mixin
    private Filters filters;

    @Mixin
    private Output output;

    record Json(List<ServerReply<AppliedSpec>> specs) {}

    @Override
    public Integer call() {
        Selection selection = filters.or(names);
        List<ServerReply<AppliedSpec>> received = muster.connect().specs(selection);
        List<AppliedSpec> specs = ServerReply.values(received);
        requireAll(selection, specs);
        if (output.isJson()) {
            output.standard().json(new Json(received));
        } else {
            Map<String, List<ObjectNode>> fleets = specs.stream()
                    .collect(groupingBy(AppliedSpec::fleet, TreeMap::new, mapping(AppliedSpec::entry, toList())));
            fleets.replaceAll((fleet, entries) -> CountedEntries.of(entries));
            FleetYaml.print(output.standard(), comments(specs), fleets);
        }
        return Muster.OK;
    }

    private static void requireAll(Selection selection, List<AppliedSpec> specs) {
        Set<String> missing = new TreeSet<>(selection.names());
        specs.forEach(spec -> missing.remove(spec.entry().path("name").asText()));
        if (!missing.isEmpty()) {
            throw new CommandException("there is no spec for " + Phrases.names(missing.stream())
                    + ": no machine has that name, or it is destroyed or forgotten");
        }
        if (specs.isEmpty()) {
            throw selection.matchesNothing();
        }
    }

    private static List<String> comments(List<AppliedSpec> specs) {
        List<String> comments = new ArrayList<>();
        if (specs.stream().anyMatch(spec -> hasSecret(spec.entry()))) {
            comments.add(Secret.MASK + " stands for the text that the machine has now, and applying it keeps that.");
            comments.add("A machine of another name or fleet needs the text itself.");
        }
        if (specs.stream().anyMatch(spec -> spec.entry().toString().contains("${"))) {
            comments.add("Text with a dollar sign and braces is meant as it stands, so apply this without --var.");
        }
        return comments;
    }

    private static boolean hasSecret(JsonNode value) {
        return Secret.MASK.equals(value.textValue())
                || value.propertyStream()
                        .anyMatch(field -> !field.getKey().equals("labels") && hasSecret(field.getValue()));
    }
}
