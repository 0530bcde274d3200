package io.muster.cli.export;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.cli.Muster;
import io.muster.cli.Output;
import io.muster.cli.client.Client;
import io.muster.cli.client.CommandException;
import io.muster.cli.client.Selection;
import io.muster.cli.client.ServerReply;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.Unmanaged;
import io.muster.core.json.Json;
import io.muster.core.spec.Names;
import io.muster.core.spec.RequestReader;
import io.muster.core.text.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "import",
        description = {
            "Print a fleet file that adopts instances which exist, and change nothing.",
            "It takes all of the account's that no machine has, or those of a Terraform or OpenTofu state."
        },
        footerHeading = Muster.EXAMPLES,
        footer = {
            "  muster import --account lab > found.yaml",
            "  terraform state pull | muster import --account lab --terraform - --fleet shop > shop.yaml"
        })
public final class ImportCommand implements Callable<Integer> {
    @ParentCommand
    private Muster muster;

    @Option(names = "--account", paramLabel = "A", required = true, description = "The account that has the instances.")
    private String account = "";

    @Option(
            names = "--terraform",
            paramLabel = "STATE",
            description = "A state file, or the output of `state pull` or `show -json`; - for standard input.")
    private @Nullable String stateFile;

    @Option(names = "--fleet", paramLabel = "F", description = "The fleet's name (default imported).")
    private String fleet = "imported";

    @Mixin
    private Output output;

    private record Entry(String name, String account, String adopt, boolean protect) {}

    /** A fleet file too, in which keys that start with x- are free. */
    record Document(
            String fleet,
            List<Entry> machines,
            @JsonProperty("x-addresses") Map<String, String> addresses,
            @JsonProperty("x-leftOut") List<Adoptions.LeftOut> leftOut) {}

    @Override
    public Integer call() {
        if (!Names.isValid(fleet)) {
            throw new CommandException("--fleet must be " + Names.RULE + ", not " + Texts.quoted(fleet));
        }
        StateInstance.All state = stateFile == null
                ? null
                : StateInstance.allIn(
                        StateFile.read(stateFile, muster.environment().input()));
        Client client = muster.connect();
        Unmanaged.Page found = client.unmanaged(account);
        Adoptions adoptions = state == null ? Adoptions.ofAll(found) : Adoptions.ofState(found, state.instances());
        if (found.instances().size() >= RequestReader.MAX_MACHINES) {
            output.errors()
                    .warning("the server lists only the first "
                            + found.instances().size()
                            + " instances that no machine has; apply this, and import again for the rest");
        }
        adoptions
                .leftOut()
                .forEach(each -> output.errors()
                        .warning("left out " + each.address() + (each.id().isEmpty() ? "" : " (" + each.id() + ")")
                                + ": " + each.reason()));
        if (adoptions.chosen().isEmpty()) {
            throw new CommandException(
                    state == null
                            ? "account " + account + " has no instance that could be adopted"
                            : "no instance of the state could be adopted in account " + account);
        }
        print(
                adoptions,
                MachineNames.unique(
                        adoptions.chosen().stream().map(Adoptions.Chosen::name).toList(), namesInUse(client)));
        if (state != null && !state.otherTypes().isEmpty()) {
            output.errors()
                    .line("The state's other resources stay with Terraform: " + String.join(", ", state.otherTypes()));
        }
        return Muster.OK;
    }

    private void print(Adoptions adoptions, List<String> names) {
        List<Entry> entries = new ArrayList<>();
        Map<String, String> addresses = new HashMap<>();
        List<String> comments = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            Adoptions.Chosen chosen = adoptions.chosen().get(i);
            entries.add(new Entry(name, account, chosen.instance().id(), true));
            if (chosen.address() != null) {
                addresses.put(name, chosen.address());
                comments.add(name + " is " + chosen.address());
            }
            if (chosen.instance().stray()) {
                comments.add(name + " is a stray: it has this installation's mark, and no machine");
            }
        }
        if (output.isJson()) {
            output.standard().json(new Document(fleet, entries, addresses, adoptions.leftOut()));
        } else {
            FleetYaml.print(
                    output.standard(),
                    comments,
                    Map.of(
                            fleet,
                            entries.stream()
                                    .map(Json.MAPPER::<ObjectNode>valueToTree)
                                    .toList()),
                    Map.of());
        }
    }

    /** A kept volume holds its name after the machine is gone. */
    private static Set<String> namesInUse(Client client) {
        return ServerReply.values(client.list(Selection.named(List.of()))).stream()
                .filter(machine ->
                        !machine.phase().isOver() || !machine.volumes().isEmpty())
                .map(MachineStatus::name)
                .collect(toSet());
    }
}
