package io.muster.core.plan;

import static io.muster.core.Samples.START;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import io.muster.core.Samples;
import io.muster.core.Story;
import io.muster.core.api.Plan;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.diagnosis.Rulebook;
import io.muster.core.event.Report;
import io.muster.core.files.Documents;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Machine;
import io.muster.core.pool.Pool;
import io.muster.core.reconcile.Move;
import io.muster.core.reconcile.PoolStatuses;
import io.muster.core.reconcile.Reconciler;
import io.muster.core.spec.PoolNames;
import io.muster.core.spec.Request;
import io.muster.core.spec.RequestReader;
import io.muster.core.spec.Volume;
import io.muster.core.wishes.MoveWriter;
import io.muster.core.wishes.PoolWishes;
import io.muster.core.wishes.WishWriter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A log with machines and pools, and accounts that answer a plan's questions. A small machine takes one core, and any other two. */
final class PlanSite {
    static final String MISSING_IMAGE = "gone";
    static final CloudError REFUSAL = CloudError.of(Operation.CREATE, 400, null, "The cloud says no");

    /** By account. One that is not here gives no figures. */
    final Map<String, Long> freeCores = new HashMap<>();

    /** The accounts in which no node is free. */
    final Set<String> full = new HashSet<>();

    final Set<String> paused = new HashSet<>();
    private final Map<String, Journal> journals = new HashMap<>();
    private int uids;

    /** What a provisioner reports for a machine that comes up. */
    static void run(Story story) {
        story.start().created();
        for (Volume volume : story.machine().order().spec().keptVolumes()) {
            story.add(new Report.VolumeStarted(story.token(), volume.name(), volume, "az1"))
                    .add(new Report.VolumeObserved(volume.name(), "v-1", volume.sizeGb(), story.token()));
        }
        story.succeed();
    }

    static void fail(Story story) {
        story.add(story.refused(REFUSAL).abandonment());
    }

    Plan plan(String file, String... pruned) {
        Planner planner = new Planner(
                read(file).pruning(Set.of(pruned)),
                new Planner.Situation(
                        Map.copyOf(journals), RequestReader.fleets(Documents.parse(file.getBytes(UTF_8))), paused),
                new Rulebook(),
                START);
        return planner.plan(planner.questions(() -> "id").stream().collect(toMap(Question::account, this::answer)));
    }

    /** Its machines come up, and its pools get no member yet. */
    void apply(String file) {
        Request.Apply request = read(file);
        for (Request.Wanted wanted : request.machines()) {
            ask(wanted.name(), (writer, journal) -> writer.apply(journal, wanted));
            report(wanted.name(), PlanSite::run);
        }
        request.pools()
                .forEach(pool -> ask(
                        PoolNames.key(pool.name()), (writer, journal) -> new PoolWishes(writer).apply(journal, pool)));
    }

    void ask(String name, BiFunction<WishWriter, Journal, WishWriter.Entry> wish) {
        keep(wish.apply(new WishWriter(Samples.CAUSE, "installation", this::uid, START), journal(name))
                .journal());
    }

    /** Lets the pool decide until it has no move left. Each new member gets the {@code fate}, and each that goes is gone at once. */
    void settle(String name, Consumer<Story> fate) {
        for (int turn = 0; turn < 100; turn++) {
            Journal own = journal(PoolNames.key(name));
            Reconciler.Decision decision =
                    Reconciler.decide(own.pool(), PoolStatuses.members(own.pool(), journals.values()), START);
            keep(PoolWishes.noting(own, decision.facts(), START));
            if (decision.moves().isEmpty()) {
                return;
            }
            decision.moves().forEach(move -> carryOut(move, decision.pool(), fate));
        }
        throw new AssertionError("Pool " + name + " does not settle");
    }

    private void carryOut(Move move, Pool pool, Consumer<Story> fate) {
        String name = move instanceof Move.Add add
                ? IntStream.rangeClosed(1, PoolNames.HIGHEST_NUMBER)
                        .mapToObj(number -> PoolNames.member(pool.name(), number))
                        .filter(free -> MoveWriter.isFree(journal(free), pool, add.template()))
                        .findFirst()
                        .orElseThrow()
                : move.member().name();
        keep(move.accept(new MoveWriter(pool, journal(name), this::uid, START)));
        if (move instanceof Move.Add) {
            report(name, fate);
        } else if (move instanceof Move.Remove) {
            report(name, story -> story.add(new Report.MachineDestroyed()));
        }
    }

    private void report(String name, Consumer<Story> reports) {
        Story story = new Story("");
        Machine machine = journal(name).machine();
        story.journal = journal(name);
        story.uid = machine.order().uid();
        reports.accept(story);
        keep(story.journal);
    }

    private Answer answer(Question question) {
        Long free = freeCores.get(question.account());
        return new Answer(
                question.id(),
                true,
                null,
                IntStream.range(0, question.lookups().size())
                        .mapToObj(index -> result(index, question.lookups().get(index)))
                        .toList(),
                free == null ? Map.of() : Map.of("cores", free),
                Map.of());
    }

    private Answer.Result result(int index, Question.Lookup lookup) {
        CloudError error = MISSING_IMAGE.equals(lookup.spec().build().image())
                ? Finding.NOT_FOUND.error(Operation.CREATE, "There is no such image.")
                : full.contains(lookup.spec().account())
                        ? Finding.NONE_FREE.error(Operation.CREATE, "No node is free.")
                        : null;
        long cores = lookup.placement().size().equals("small") ? 1 : 2;
        return new Answer.Result(index, error, "image-id", Map.of("cores", cores), List.of(), List.of());
    }

    private static Request.Apply read(String file) {
        return Samples.reader().readFleets(Documents.parse(file.getBytes(UTF_8)));
    }

    private Journal journal(String name) {
        return journals.getOrDefault(name, Journal.empty(name));
    }

    private void keep(Journal journal) {
        journals.put(journal.name(), journal.expected());
    }

    private String uid() {
        return "uid-" + ++uids;
    }
}
