package io.muster.cli.wait;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.muster.cli.Muster;
import io.muster.cli.Output;
import io.muster.cli.client.Receipts;
import io.muster.cli.client.UnavailableException;
import io.muster.cli.view.Phrases;
import io.muster.cli.view.Printer;
import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.muster.core.api.Receipt;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the server made of a command's writes. It is also that command's JSON.
 *
 * @param unlisted for an apply, the machines of the file's fleets that it does not name
 * @param unlistedPools the same for pools
 */
public record WriteResult(
        boolean accepted,
        List<Receipt> machines,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Receipt> pools,
        List<Problem> problems,
        @Nullable List<String> unlisted,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> unlistedPools) {

    public WriteResult(boolean accepted, List<Receipt> machines, List<Problem> problems) {
        this(accepted, machines, List.of(), problems, null, List.of());
    }

    private WriteResult(List<Receipt> machines, List<Receipt> pools, List<Problem> problems) {
        this(problems.isEmpty(), machines, pools, problems, null, List.of());
    }

    public static WriteResult to(Supplier<Receipts> write) {
        try {
            Receipts receipts = write.get();
            return new WriteResult(receipts.machines(), receipts.pools(), List.of());
        } catch (ProblemException refusal) {
            return new WriteResult(false, List.of(), List.of(refusal.problem()));
        }
    }

    public static WriteResult toEach(List<String> names, Function<String, List<Receipt>> write) {
        return toEachName(names, name -> new Receipts(write.apply(name), List.of()));
    }

    /** One name's refusal does not stop the others, and an outage does not hide what was done before it. */
    public static WriteResult toEachName(List<String> names, Function<String, Receipts> write) {
        List<String> distinct = names.stream().distinct().toList();
        List<Receipt> machines = new ArrayList<>();
        List<Receipt> pools = new ArrayList<>();
        List<Problem> problems = new ArrayList<>();
        for (int done = 0; done < distinct.size(); done++) {
            try {
                Receipts receipts = write.apply(distinct.get(done));
                machines.addAll(receipts.machines());
                pools.addAll(receipts.pools());
            } catch (ProblemException refusal) {
                problems.add(refusal.problem());
            } catch (UnavailableException outage) {
                problems.add(Problem.Kind.UNAVAILABLE.problem(outage.getMessage() + "; no answer for "
                        + Phrases.names(distinct.stream().skip(done))));
                break;
            }
        }
        return new WriteResult(machines, pools, problems);
    }

    /** With refusals that the server did not have to be asked for. */
    public WriteResult and(List<Problem> refusals) {
        return and(new WriteResult(List.of(), List.of(), refusals));
    }

    public WriteResult and(WriteResult other) {
        return new WriteResult(
                both(machines, other.machines), both(pools, other.pools), both(problems, other.problems));
    }

    public WriteResult leaving(@Nullable List<String> otherMachines, List<String> otherPools) {
        return new WriteResult(accepted, machines, pools, problems, otherMachines, otherPools);
    }

    /** Says what was set going, such as "Retrying 2 machines: web-1, web-2", and why the others were not. */
    public void print(Output output, String doing, String nothingDone) {
        List<Receipt> all = both(pools, machines);
        printChanged(output.words(), doing, "pool", pools);
        printChanged(output.words(), doing, "machine", machines);
        if (all.stream().noneMatch(Receipt::changed) && (!all.isEmpty() || accepted)) {
            output.words().line(nothingDone);
        }
        printNotes(output.words());
        problems.forEach(problem -> output.errors().complaint(problem.detail()));
    }

    /** Prints nothing if none of them has changed. */
    public static void printChanged(Printer out, String doing, String noun, List<Receipt> receipts) {
        List<String> changed =
                receipts.stream().filter(Receipt::changed).map(Receipt::name).toList();
        if (!changed.isEmpty()) {
            out.line(doing + " " + Phrases.count(changed.size(), noun) + ": " + Phrases.names(changed.stream()));
        }
    }

    public void printNotes(Printer out) {
        Map<String, List<String>> namesByNote = new TreeMap<>();
        for (Receipt receipt : both(pools, machines)) {
            if (receipt.note() != null) {
                namesByNote
                        .computeIfAbsent(receipt.note(), note -> new ArrayList<>())
                        .add(receipt.name());
            }
        }
        namesByNote.forEach((note, names) -> out.line(Phrases.names(names.stream()) + ": " + note));
    }

    /** Ends a command that does not wait, and gives its exit status. */
    public int finish(Output output) {
        output.jsonIfAsked(this);
        return exitStatus(true);
    }

    int exitStatus(boolean metGoal) {
        if (!accepted) {
            return Muster.BAD_INPUT;
        }
        return metGoal ? Muster.OK : Muster.FAILED;
    }

    private static <T> List<T> both(List<T> some, List<T> others) {
        return Stream.concat(some.stream(), others.stream()).toList();
    }
}
