package io.muster.cli.machines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.muster.cli.client.Client;
import io.muster.cli.client.CommandException;
import io.muster.cli.client.ServerReply;
import io.muster.cli.view.Printer;
import io.muster.core.api.AccountStatus;
import io.muster.core.api.Problem;
import io.muster.core.files.BadInputException;
import io.muster.core.files.Mistake;
import io.muster.core.spec.Names;
import io.muster.core.spec.PoolNames;
import io.muster.core.spec.Request;
import io.muster.core.spec.RequestReader;
import io.muster.core.spec.Vault;
import io.muster.core.text.Spelling;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.Stack;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** The arguments that {@code plan} and {@code apply} share. */
final class FleetFile {
    private static final String STANDARD_INPUT = "-";

    private static final int MOST_FILES = 1000;
    private static final Pattern FLEET_FILE = Pattern.compile("(?i)[^.].*\\.(ya?ml|json)");

    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description = "YAML or JSON, or a folder of such files; - for standard input.")
    private List<String> files = new ArrayList<>();

    @Option(names = "--var", paramLabel = "K=V", description = "Fill in $${K}, outside user data.")
    private Map<String, String> variables = new LinkedHashMap<>();

    /** The one file that was sent as it is, so that the server's line numbers are its own. */
    private @Nullable String sentAsItIs;

    @Option(
            names = "--replace",
            paramLabel = "NAME",
            arity = "1..*",
            parameterConsumer = NamesUpToFile.class,
            description = "Destroy these machines of the file, and make them anew.")
    private List<String> replace = new ArrayList<>();

    @Option(
            names = "--prune",
            description = "Destroy the machines and pools of the files' fleets that the files do not list.")
    private boolean prune;

    private Set<String> fleets = Set.of();

    boolean prunes() {
        return prune;
    }

    /** Those that the files name, once they have been read. */
    Set<String> fleets() {
        return fleets;
    }

    List<String> replace() {
        return replace.stream().distinct().toList();
    }

    /**
     * What to send. One plain file goes as it is. Anything else is put together, and so is checked here, where its lines are known.
     *
     * @return empty if there were mistakes, which have been printed
     */
    Optional<byte[]> read(InputStream standardInput, Supplier<Client> server, Printer errors) {
        List<FleetSource> sources = sources(standardInput);
        warnOfVariables(sources, errors);
        fleets = RequestReader.fleets(
                sources.stream().flatMap(source -> source.documents().stream()).toList());
        FleetSource first = sources.get(0);
        boolean isPlain = variables.isEmpty()
                && first.userDataFiles().isEmpty()
                && (first.documents().isEmpty() || first.mistakes().isEmpty());
        if (sources.size() == 1 && isPlain) {
            sentAsItIs = first.name();
            return Optional.of(first.bytes());
        }
        RequestReader reader = new RequestReader(
                ServerReply.values(server.get().accounts()).stream()
                        .collect(toMap(AccountStatus::name, AccountStatus::cloud)),
                // What it seals is thrown away.
                new Vault(UUID.randomUUID().toString()));
        Map<String, String> namedIn = new LinkedHashMap<>();
        boolean sound = true;
        for (FleetSource source : sources) {
            sound &= check(source, reader, namedIn, errors);
        }
        return sound && leavesPoolsTheirNames(namedIn, errors)
                ? Optional.of(sources.stream()
                        .map(FleetSource::asJson)
                        .collect(joining())
                        .getBytes(UTF_8))
                : Optional.empty();
    }

    boolean usesStandardInput() {
        return files.contains(STANDARD_INPUT);
    }

    void printRefusal(Problem problem, Printer errors) {
        List<Mistake> mistakes = requireNonNullElse(problem.errors(), List.of());
        if (mistakes.isEmpty()) {
            errors.complaint(problem.detail());
        } else if (sentAsItIs != null) {
            errors.mistakes(sentAsItIs, mistakes);
        } else {
            mistakes.forEach(mistake -> errors.complaint(mistake.message()));
        }
    }

    private static boolean check(
            FleetSource source, RequestReader reader, Map<String, String> namedIn, Printer errors) {
        try {
            if (!source.mistakes().isEmpty()) {
                throw new BadInputException(source.mistakes());
            }
            Request.Apply fleet = reader.readFleets(source.documents());
            List<String> names = Stream.concat(
                            fleet.machines().stream().map(Request.Wanted::name),
                            fleet.pools().stream().map(pool -> PoolNames.key(pool.name())))
                    .toList();
            for (String name : names) {
                String earlier = namedIn.putIfAbsent(name, source.name());
                if (earlier != null) {
                    errors.complaint(
                            PoolNames.describe(name) + " is named in both " + earlier + " and " + source.name());
                    return false;
                }
            }
            return true;
        } catch (BadInputException e) {
            errors.mistakes(source.name(), e.mistakes());
            return false;
        }
    }

    /** The server would refuse a clash between two files too, but by the lines of the request that they are joined into. */
    private static boolean leavesPoolsTheirNames(Map<String, String> namedIn, Printer errors) {
        for (Map.Entry<String, String> machine : namedIn.entrySet()) {
            Optional<String> pool =
                    PoolNames.poolFor(machine.getKey()).map(PoolNames::key).filter(namedIn::containsKey);
            if (pool.isPresent()) {
                errors.complaint(
                        "machine `" + machine.getKey() + "` in " + machine.getValue() + " has a name that belongs to "
                                + PoolNames.describe(pool.get()) + " in " + namedIn.get(pool.get()));
                return false;
            }
        }
        return true;
    }

    private void warnOfVariables(List<FleetSource> sources, Printer errors) {
        Set<String> mentioned =
                sources.stream().flatMap(source -> source.mentioned().stream()).collect(toCollection(TreeSet::new));
        variables.keySet().stream()
                .filter(name -> !mentioned.contains(name))
                .forEachOrdered(name ->
                        errors.complaint("--var " + name + " is used in no file" + Spelling.hint(name, mentioned)));
        if (variables.isEmpty() && !mentioned.isEmpty()) {
            errors.complaint("no --var is given, so ${" + mentioned.iterator().next() + "} is left as it stands");
        }
    }

    private List<FleetSource> sources(InputStream standardInput) {
        try {
            List<FleetSource> sources = new ArrayList<>();
            Map<Path, FleetSource> found = new HashMap<>();
            for (String name : files.stream().distinct().toList()) {
                if (name.equals(STANDARD_INPUT)) {
                    sources.add(FleetSource.read("<stdin>", standardInput, Path.of(""), variables));
                } else if (!Files.isDirectory(Path.of(name))) {
                    sources.add(read(Path.of(name)));
                } else {
                    for (Path file : fleetFilesIn(Path.of(name))) {
                        FleetSource source = read(file);
                        sources.add(source);
                        found.put(file.toAbsolutePath().normalize(), source);
                    }
                }
            }
            // A folder may hold user data too, which is often YAML.
            Set<FleetSource> userData = sources.stream()
                    .flatMap(source -> source.userDataFiles().stream())
                    .map(found::get)
                    .filter(Objects::nonNull)
                    .collect(toSet());
            List<FleetSource> others = sources.stream()
                    .filter(source -> !userData.contains(source))
                    .toList();
            return others.isEmpty() ? sources : others;
        } catch (IOException | InvalidPathException e) {
            throw new CommandException("cannot read " + e.getMessage());
        }
    }

    private FleetSource read(Path file) throws IOException {
        try (InputStream in = new FileInputStream(file.toFile())) {
            return FleetSource.read(file.toString(), in, file.toAbsolutePath().resolveSibling(""), variables);
        }
    }

    private static List<Path> fleetFilesIn(Path folder) throws IOException {
        try (Stream<Path> all = Files.list(folder)) {
            List<Path> found = all.filter(file ->
                            FLEET_FILE.matcher(file.getFileName().toString()).matches() && !Files.isDirectory(file))
                    .limit(MOST_FILES + 1)
                    .sorted()
                    .toList();
            if (found.isEmpty() || found.size() > MOST_FILES) {
                throw new CommandException(
                        folder + " must hold 1 to " + MOST_FILES + " files that end in .yaml, .yml or .json");
            }
            return found;
        }
    }

    /** Stops at what cannot be a machine's name, so that the file may follow the names. */
    static final class NamesUpToFile implements IParameterConsumer {
        @Override
        @SuppressWarnings("JdkObsolete") // The stack is picocli's.
        public void consumeParameters(Stack<String> arguments, ArgSpec option, CommandSpec command) {
            if (arguments.isEmpty() || !Names.isValid(arguments.peek())) {
                throw new ParameterException(
                        command.commandLine(), "--replace must be followed by the names of machines");
            }
            List<String> names = option.getValue();
            while (!arguments.isEmpty() && Names.isValid(arguments.peek())) {
                names.add(arguments.pop());
            }
        }
    }
}
