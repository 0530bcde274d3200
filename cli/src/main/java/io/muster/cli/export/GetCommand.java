package io.muster.cli.export;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.cli.Muster;
import io.muster.cli.Output;
import io.muster.cli.client.Client;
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
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "get",
        description = {
            "Print what was applied to machines and pools, as a fleet file.",
            "Applying it changes nothing. It has no secrets."
        },
        footerHeading = Muster.EXAMPLES,
        footer = {"  muster get --fleet shop > shop.yaml", "  muster get --pool web", "  muster get web-1 db --json"})
public final class GetCommand implements Callable<Integer> {
    @ParentCommand
    private Muster muster;

    @Parameters(paramLabel = "NAME", description = "The machines. Or select them with --fleet, --pool and -l.")
    private List<String> names = new ArrayList<>();

    @Mixin
    private Filters filters;

    @Mixin
    private Output output;

    record Json(
            List<ServerReply<AppliedSpec>> specs,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<ServerReply<AppliedSpec>> pools) {}

    @Override
    public Integer call() {
        Selection selection = filters.or(names);
        Client client = muster.connect();
        List<ServerReply<AppliedSpec>> machines = selection.pools().isEmpty() ? client.specs(selection) : List.of();
        requireAll(
                selection.names(),
                machines,
                "",
                "no machine has that name, or it is destroyed or forgotten. A pool needs --pool");
        List<ServerReply<AppliedSpec>> pools = selection.isFiltered() ? pools(client, selection) : List.of();
        List<AppliedSpec> all = Stream.concat(machines.stream(), pools.stream())
                .map(ServerReply::value)
                .toList();
        if (all.isEmpty()) {
            throw selection.matchesNothing();
        }
        if (output.isJson()) {
            output.standard().json(new Json(machines, pools));
        } else {
            Map<String, List<ObjectNode>> counted = byFleet(machines);
            counted.replaceAll((fleet, entries) -> CountedEntries.of(entries));
            FleetYaml.print(output.standard(), comments(all), counted, byFleet(pools));
        }
        return Muster.OK;
    }

    /** The server does not select pools by label, so that is done here. */
    private static List<ServerReply<AppliedSpec>> pools(Client client, Selection selection) {
        List<ServerReply<AppliedSpec>> pools =
                client.pools().specs(Selection.of(selection.pools(), selection.fleets()));
        requireAll(
                selection.pools(),
                pools,
                "pool ",
                "no pool" + (selection.fleets().isEmpty() ? "" : " of that fleet")
                        + " has that name, or it is destroyed");
        return pools.stream()
                .filter(pool -> pool.value()
                        .entry()
                        .path("labels")
                        .propertyStream()
                        .map(label -> label.getKey() + "=" + label.getValue().asText())
                        .collect(toSet())
                        .containsAll(selection.labels()))
                .toList();
    }

    private static void requireAll(List<String> names, List<ServerReply<AppliedSpec>> specs, String kind, String why) {
        Set<String> missing = new TreeSet<>(names);
        specs.forEach(spec -> missing.remove(spec.value().entry().path("name").asText()));
        if (!missing.isEmpty()) {
            throw new CommandException("there is no spec for " + kind + Phrases.names(missing.stream()) + ": " + why);
        }
    }

    private static Map<String, List<ObjectNode>> byFleet(List<ServerReply<AppliedSpec>> specs) {
        return ServerReply.values(specs).stream()
                .collect(groupingBy(AppliedSpec::fleet, TreeMap::new, mapping(AppliedSpec::entry, toList())));
    }

    private static List<String> comments(List<AppliedSpec> specs) {
        List<String> comments = new ArrayList<>();
        if (specs.stream().anyMatch(spec -> hasSecret(spec.entry()))) {
            comments.add(
                    Secret.MASK + " stands for the text that the machine or pool has now, and applying it keeps that.");
            comments.add("One of another name or fleet needs the text itself.");
        }
        if (specs.stream().anyMatch(spec -> spec.entry().toString().contains("${"))) {
            comments.add("Text with a dollar sign and braces is meant as it stands, so apply this without --var.");
        }
        return comments;
    }

    private static boolean hasSecret(JsonNode value) {
        return Secret.MASK.equals(value.textValue())
                || (value.isArray() && value.valueStream().anyMatch(GetCommand::hasSecret))
                || value.propertyStream()
                        .anyMatch(field -> !field.getKey().equals("labels") && hasSecret(field.getValue()));
    }
}
