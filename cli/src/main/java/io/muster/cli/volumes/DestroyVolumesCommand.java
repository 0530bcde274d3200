package io.muster.cli.volumes;

import static java.util.stream.Collectors.toSet;

import io.muster.cli.Environment;
import io.muster.cli.Muster;
import io.muster.cli.Output;
import io.muster.cli.client.Client;
import io.muster.cli.client.CommandException;
import io.muster.cli.client.Selection;
import io.muster.cli.client.ServerReply;
import io.muster.cli.machines.Confirmation;
import io.muster.cli.view.Phrases;
import io.muster.cli.view.VolumesReport;
import io.muster.cli.wait.VolumeWait;
import io.muster.cli.wait.WaitOptions;
import io.muster.cli.wait.WriteResult;
import io.muster.core.api.Receipt;
import io.muster.core.api.VolumeStatus;
import io.muster.core.spec.Names;
import io.muster.core.text.Spelling;
import io.muster.core.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "destroy",
        description = {
            "Delete kept volumes, with their data.",
            "It shows what will go and asks first. One that a machine uses is refused."
        },
        footerHeading = Muster.EXAMPLES,
        footer = "  muster volumes destroy db/data --wait")
final class DestroyVolumesCommand implements Callable<Integer> {
    @ParentCommand
    private VolumesCommand parent;

    @Parameters(
            paramLabel = "MACHINE/NAME",
            arity = "1..*",
            description = "The volumes, as `muster volumes` names them.")
    private List<String> names = new ArrayList<>();

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask.")
    private boolean yes;

    @Mixin
    private WaitOptions waiting;

    @Mixin
    private Output output;

    @Override
    public Integer call() {
        if (parent.hasOptions()) {
            throw new CommandException("options go after `destroy`; see `muster volumes destroy --help`");
        }
        Selection owners =
                Selection.named(names.stream().map(name -> parts(name).get(0)).toList());
        Environment environment = parent.muster.environment();
        Client client = parent.muster.connect();
        // Read even with --yes, so that one mistyped name stops all of it.
        List<VolumeStatus> volumes = read(client, owners);
        if (!yes) {
            new VolumesReport(volumes).print(output.errors());
            new Confirmation(environment, output.errors())
                    .require(
                            "Destroy " + Phrases.count(volumes.size(), "volume") + ", and all data there?",
                            "nothing was destroyed");
            // The request has no way to name a volume's id, so a new volume of the same name is looked for here.
            if (!ids(volumes).containsAll(ids(read(client, owners)))) {
                throw new CommandException(
                        "nothing was destroyed, because the volumes have changed since they were shown");
            }
        }
        Set<String> going = new TreeSet<>();
        WriteResult answer = WriteResult.toEach(names, name -> {
            List<Receipt> receipts =
                    client.destroyVolume(parts(name).get(0), parts(name).get(1));
            going.add(name);
            return receipts;
        });
        if (!going.isEmpty()) {
            output.words()
                    .line("Destroying " + Phrases.count(going.size(), "volume") + ": " + Phrases.names(going.stream()));
        }
        answer.problems().forEach(problem -> output.errors().complaint(problem.detail()));
        return waiting.isWanted() && !going.isEmpty()
                ? new VolumeWait(client, environment.time(), output)
                        .follow(answer, among(volumes, going), waiting.timeout())
                : answer.finish(output);
    }

    private List<VolumeStatus> read(Client client, Selection owners) {
        List<VolumeStatus> all = ServerReply.values(client.volumes(owners, List.of()));
        Set<String> known = all.stream().map(VolumesReport::name).collect(toSet());
        for (String name : names) {
            if (!known.contains(name)) {
                throw new CommandException(
                        "there is no kept volume " + Texts.quoted(name) + Spelling.hint(name, known));
            }
        }
        return among(all, Set.copyOf(names));
    }

    private static List<VolumeStatus> among(List<VolumeStatus> volumes, Set<String> names) {
        return volumes.stream()
                .filter(volume -> names.contains(VolumesReport.name(volume)))
                .toList();
    }

    private static Set<String> ids(List<VolumeStatus> volumes) {
        return volumes.stream()
                .flatMap(volume -> Stream.ofNullable(volume.id()))
                .collect(toSet());
    }

    private static List<String> parts(String name) {
        List<String> parts = List.of(name.split("/", -1));
        if (parts.size() != 2 || !parts.stream().allMatch(Names::isValid)) {
            throw new CommandException(
                    Texts.quoted(name) + " is not MACHINE/NAME, such as db/data; `muster volumes` lists them");
        }
        return parts;
    }
}
