package io.muster.core.spec;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.muster.core.files.BadInputException;
import io.muster.core.files.Fields;
import io.muster.core.files.Key;
import io.muster.core.files.Keys;
import io.muster.core.files.Mistakes;
import io.muster.core.files.Node;
import io.muster.core.json.Json;
import io.muster.core.text.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads a fleet, one entry of one, or a command. Secrets are sealed as they are read. */
public final class RequestReader {
    public static final int MAX_MACHINES = 10_000;
    public static final int MAX_REQUEST_ID = 200;
    public static final String DEFAULT_FLEET = "default";
    public static final String USER_DATA_FILE = "userDataFile";
    static final String DEFAULTS = "defaults";

    /** Every machine's event carries its whole spec, so a small file could otherwise ask for gigabytes. */
    private static final long MAX_EXPANDED_BYTES = 32 * 1024 * 1024;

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
    private static final Key<String> NAME =
            ENTRY.add(Names.key("name", "The machine's name.").required("`name` is required"));
    private static final Key<Integer> COUNT =
            ENTRY.add(Key.integer("count", 0, MAX_MACHINES, "Makes NAME-1, NAME-2 and so on."));

    private static final Key<String> FILE_OF_USER_DATA = ENTRY.add(Key.text(
            USER_DATA_FILE, "A file that holds `userData`, relative to this one. Only the muster command reads it."));

    private final SpecReader specs;

    public RequestReader(Map<String, CloudKind> accounts, Vault vault) {
        specs = new SpecReader(accounts, vault);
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
        Expansion machines = new Expansion();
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
                    && (fields.keys().contains("name") || fields.keys().contains("account"))) {
                machines.add(fleet, fields);
                continue;
            }
            if (!fields.has("machines") || fields.isEmptyList("machines")) {
                fields.refuse("machines", "`machines` must list at least one machine");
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
                    .forEachOrdered(entry -> machines.add(fleet, entry.over(defaults, "labels")));
            fields.refuseUnknownKeys();
        }
        mistakes.throwIfAny();
        return new Request.Apply(List.copyOf(machines.wanted)).pruning(pruned);
    }

    /** Turns entries, with their counts, into single machines. */
    private final class Expansion {
        private final List<Request.Wanted> wanted = new ArrayList<>();
        private final Map<String, Integer> lines = new HashMap<>();
        private final Map<List<String>, Integer> adoptions = new HashMap<>();
        private long bytes;
        private boolean isOverLimit;

        void add(String fleet, Fields entry) {

            String name = NAME.find(entry);
            Integer count = COUNT.find(entry);
            boolean spread = SpecKeys.SPREAD.read(entry);
            Optional<MachineSpec> spec = specs.read(entry);
            if (FILE_OF_USER_DATA.find(entry) != null) {
                entry.refuse(
                        USER_DATA_FILE,
                        "the server opens no file: apply this with the muster command, or put the text in `userData`");
            }
            entry.refuseUnknownKeys();
            int machines = requireNonNullElse(count, 1);
            if (name == null || spec.isEmpty() || isOverLimit) {
                return;
            }
            if (!mayAdopt(entry, machines, spec.get())) {
                return;
            }
            if (!fits(entry, machines, spec.get())) {
                isOverLimit = true;
                return;
            }
            String caution = specs.caution(spec.get()).orElse(null);
            for (int i = 0; i < machines; i++) {
                String numbered = count == null ? name : name + "-" + (i + 1);
                if (!claim(entry, numbered)) {
                    return;
                }
                wanted.add(
                        new Request.Wanted(numbered, fleet, spread ? spec.get().startingAt(i) : spec.get(), caution));
            }
        }

        private boolean mayAdopt(Fields entry, int machines, MachineSpec spec) {
            if (spec.adopt() == null) {
                return true;
            }
            Integer earlier = adoptions.putIfAbsent(List.of(spec.account(), spec.adopt()), entry.line());
            if (machines > 1) {
                entry.refuse("adopt", "`adopt` names one instance, so `count` cannot be above 1");
            } else if (earlier != null) {
                entry.refuse(
                        "adopt", "the entry on line " + earlier + " adopts " + Texts.quoted(spec.adopt()) + " already");
            }
            return machines <= 1 && earlier == null;
        }

        private boolean fits(Fields entry, int machines, MachineSpec spec) {
            bytes += (long) machines * Json.write(spec).length();
            if (wanted.size() + machines > MAX_MACHINES) {
                entry.refuse("count", "a request can name at most " + MAX_MACHINES + " machines");
                return false;
            }
            if (bytes > MAX_EXPANDED_BYTES) {
                entry.refuse(
                        "count",
                        "the specs of all machines, user data included, come to more than "
                                + MAX_EXPANDED_BYTES / 1024 / 1024 + " MiB; split the request");
                return false;
            }
            return true;
        }

        private boolean claim(Fields entry, String name) {
            if (name.length() > Names.MAX_LENGTH) {
                entry.refuse("name", "with its number, `name` is longer than " + Names.MAX_LENGTH + " characters");
                return false;
            }
            Integer earlier = lines.putIfAbsent(name, entry.line());
            if (earlier != null) {
                entry.refuse("name", "machine `" + name + "` is already named on line " + earlier);
            }
            return earlier == null;
        }
    }
}
