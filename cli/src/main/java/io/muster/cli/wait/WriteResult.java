package io.muster.cli.wait;

import io.muster.cli.Muster;
import io.muster.cli.Output;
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
 */
public record WriteResult(
        boolean accepted,
        List<Receipt> machines,
        List<Problem> problems,
        @Nullable List<String> unlisted) {

    public WriteResult(boolean accepted, List<Receipt> machines, List<Problem> problems) {
        this(accepted, machines, problems, null);
    }

    public static WriteResult to(Supplier<List<Receipt>> write) {
        try {
            return new WriteResult(true, write.get(), List.of());
        } catch (ProblemException refusal) {
            return new WriteResult(false, List.of(), List.of(refusal.problem()));
        }
    }

    /** One name's refusal does not stop the others, and an outage does not hide what was done before it. */
    public static WriteResult toEach(List<String> names, Function<String, List<Receipt>> write) {
        List<String> distinct = names.stream().distinct().toList();
        List<Receipt> receipts = new ArrayList<>();
        List<Problem> problems = new ArrayList<>();
        for (int done = 0; done < distinct.size(); done++) {
            try {
                receipts.addAll(write.apply(distinct.get(done)));
            } catch (ProblemException refusal) {
                problems.add(refusal.problem());
            } catch (UnavailableException outage) {
                problems.add(Problem.Kind.UNAVAILABLE.problem(outage.getMessage() + "; no answer for "
                        + Phrases.names(distinct.stream().skip(done))));
                break;
            }
        }
        return new WriteResult(problems.isEmpty(), receipts, problems);
    }

    /** With refusals that the server did not have to be asked for. */
    public WriteResult and(List<Problem> refusals) {
        return new WriteResult(
                accepted && refusals.isEmpty(),
                machines,
                Stream.concat(problems.stream(), refusals.stream()).toList(),
                unlisted);
    }

    public List<String> changedNames() {
        return machines.stream().filter(Receipt::changed).map(Receipt::name).toList();
    }

    /** Says what was set going, such as "Retrying 2 machines: web-1, web-2", and why the others were not. */
    public void print(Output output, String doing, String nothingDone) {
        List<String> changed = changedNames();
        if (!changed.isEmpty()) {
            output.words()
                    .line(doing + " " + Phrases.count(changed.size(), "machine") + ": "
                            + Phrases.names(changed.stream()));
        } else if (!machines.isEmpty() || accepted) {
            output.words().line(nothingDone);
        }
        printNotes(output.words());
        problems.forEach(problem -> output.errors().complaint(problem.detail()));
    }

    public void printNotes(Printer out) {
        Map<String, List<String>> namesByNote = new TreeMap<>();
        for (Receipt receipt : machines) {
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
}
