package io.muster.core.spec;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.muster.core.files.BadInputException;
import io.muster.core.files.Fields;
import io.muster.core.files.Key;
import io.muster.core.files.Keys;
import io.muster.core.files.Mistakes;
import io.muster.core.files.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads a fleet, one entry of one, or a command. Secrets are sealed as they are read. */
public final class RequestReader {
    public static final int MAX_MACHINES = 10_000;
    public static final int MAX_POOLS = 1000;
    public static final int MAX_REQUEST_ID = 200;
    public static final String DEFAULT_FLEET = "default";
    public static final String USER_DATA_FILE = "userDataFile";
    static final String DEFAULTS = "defaults";
    static final String POOLS = "pools";

    static final Keys DOCUMENT = new Keys();
    private static final Key<String> SCHEMA =
            DOCUMENT.add(Key.text("$schema", "Ignored. It points an editor to this schema."));
    private static final Key<String> FLEET = DOCUMENT.add(
            Names.key("fleet", "The fleet that the machines belong to.").orElse(DEFAULT_FLEET));
    private static final Key<String> REQUEST_ID = DOCUMENT.add(Key.matching(
                    "requestId",
                    ".{1," + MAX_REQUEST_ID + "}",
                    "at most " + MAX_REQUEST_ID + " characters",
                    "Works as an Idempotency-Key, and is repeated in the reply.")
            .orNumber());

    static final Keys ENTRY = new Keys();
    static final Key<String> NAME =
            ENTRY.add(Names.key("name", "The machine's name.").required("`name` is required"));
    static final Key<Integer> COUNT =
            ENTRY.add(Key.integer("count", 0, MAX_MACHINES, "Makes NAME-1, NAME-2 and so on."));

    static final Key<String> FILE_OF_USER_DATA = ENTRY.add(Key.text(
            USER_DATA_FILE, "A file that holds `userData`, relative to this one. Only the muster command reads it."));

    private final SpecReader specs;

    public RequestReader(Map<String, CloudKind> accounts, Vault vault) {
        this(accounts, account -> true, vault);
    }

    /** Only the accounts that are {@code visible} are suggested for a mistyped one. */
    public RequestReader(Map<String, CloudKind> accounts, Predicate<String> visible, Vault vault) {
        specs = new SpecReader(accounts, visible, vault);
    }

    /** The sender's id for the request, found even if the rest is wrong, so that the refusal can name it. */
    public static Optional<String> requestId(List<Node> documents) {
        return documents.stream()
                .flatMap(document ->
                        Stream.ofNullable(REQUEST_ID.find(Fields.of(document, "a request", new Mistakes()))))
                .findFirst();
    }

    /** The fleets that the documents name. One whose every {@code count} is 0 has no machine that would name it. */
    public static Set<String> fleets(List<Node> documents) {
        return documents.stream()
                .map(document -> requireNonNullElse(
                        Fields.of(document, "a request", new Mistakes()).text("fleet"), DEFAULT_FLEET))
                .collect(toSet());
    }

    /** For a record of {@code muster.requests}, which has no query, and so asks for a prune with a key. */
    public Request read(List<Node> documents) {
        Mistakes mistakes = new Mistakes();
        if (documents.size() == 1) {
            Fields fields = Fields.of(documents.get(0), "a request", mistakes);
            if (!CommandReader.verbsIn(fields).isEmpty()) {
                REQUEST_ID.find(fields);
                Request command = CommandReader.read(fields);
                mistakes.throwIfAny();
                return command;
            }
        }
        return readFleets(documents, true);
    }

    public Request.Apply readFleets(List<Node> documents) {
        return readFleets(documents, false);
    }

    private Request.Apply readFleets(List<Node> documents, boolean mayPrune) {
        if (documents.isEmpty()) {
            throw new BadInputException(1, "the request is empty");
        }
        Mistakes mistakes = new Mistakes();
        FleetContents contents = new FleetContents(specs, mistakes);
        Set<String> pruned = new HashSet<>();
        for (Node document : documents) {
            if (document instanceof Node.Sequence) {
                mistakes.add(document.line(), "a list of machines goes under the key `machines`");
                continue;
            }
            Fields fields = Fields.of(document, "a request", mistakes);
            REQUEST_ID.find(fields);
            SCHEMA.find(fields);
            String fleet = FLEET.read(fields);
            if (!fields.has("machines")
                    && !fields.has(POOLS)
                    && (fields.keys().contains("name") || fields.keys().contains("account"))) {
                contents.add(fleet, fields);
                continue;
            }
            if (Stream.of("machines", POOLS).allMatch(key -> !fields.has(key) || fields.isEmptyList(key))) {
                if (fields.keys().contains(POOLS)) {
                    fields.refuse(POOLS, "`pools` must list at least one pool, or `machines` one machine");
                } else {
                    fields.refuse("machines", "`machines` must list at least one machine");
                }
            }
            if (mayPrune && fields.flag("prune", false)) {
                pruned.add(fleet);
            }
            Fields defaults = fields.child(DEFAULTS);
            // A wrong default is a mistake even if every entry replaces it.
            new Keys(ENTRY, SpecKeys.ALL).check(defaults);
            if (defaults.keys().contains(NAME.name())) {
                defaults.refuse(NAME.name(), "`name` cannot be a default, since each entry needs its own");
            }
            fields.children("machines", MAX_MACHINES).stream()
                    .takeWhile(any -> !mistakes.isFull())
                    .forEachOrdered(entry -> contents.add(fleet, entry.over(defaults, "labels")));
            fields.children(POOLS, MAX_POOLS).stream()
                    .takeWhile(any -> !mistakes.isFull())
                    .forEachOrdered(entry -> contents.addPool(fleet, entry.over(defaults, "labels")));
            fields.refuseUnknownKeys();
        }
        contents.refuseMembersNames();
        mistakes.throwIfAny();
        return contents.request().pruning(pruned);
    }
}
