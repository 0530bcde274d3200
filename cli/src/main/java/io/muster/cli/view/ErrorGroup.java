package io.muster.cli.view;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.muster.core.api.ErrorStatus;
import io.muster.core.api.MachineStatus;
import io.muster.core.diagnosis.Category;
import io.muster.core.lifecycle.Phase;
import io.muster.core.text.Texts;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Machines that have the same trouble, told once for all of them. */
record ErrorGroup(Kind kind, List<MachineStatus> machines) {
    private static final int LONGEST_MESSAGE = 500;

    /** What makes two troubles the same. */
    record Kind(Phase phase, String account, Category category, String rule, String subject) {}

    /** The widest trouble first. A skipped machine's is left to its warning. */
    static List<ErrorGroup> among(Collection<MachineStatus> machines) {
        return machines.stream()
                .filter(machine -> machine.error() != null)
                .filter(machine ->
                        machine.phase() != Phase.SKIPPED && !machine.phase().isOver())
                .collect(groupingBy(ErrorGroup::kindOf, LinkedHashMap::new, toList()))
                .entrySet()
                .stream()
                .map(group -> new ErrorGroup(group.getKey(), group.getValue()))
                .sorted(Comparator.comparingInt(trouble -> -trouble.machines().size()))
                .toList();
    }

    String oneLine(Instant now) {
        return headline() + ". " + source(error()) + ": " + Texts.sentence(cloudsWords(error())) + " "
                + (error().evidence() == null ? "" : error().evidence() + " ") + Texts.sentence(error().advice())
                + " Next: "
                + next(now) + ".";
    }

    void print(Printer out, Instant now) {
        out.line(Color.of(kind.phase().id()), headline());
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of(source(error()), cloudsWords(error())));
        Optional.ofNullable(error().evidence()).ifPresent(evidence -> rows.add(List.of("Evidence", evidence)));
        rows.add(List.of("Next", next(now)));
        rows.add(List.of("Advice", error().advice()));
        out.indented().table(rows);
    }

    static String cloudsWords(ErrorStatus error) {
        String label = Stream.concat(Stream.ofNullable(error.status()), Stream.ofNullable(error.code()))
                .map(String::valueOf)
                .collect(joining(" "));
        return Texts.line((label.isEmpty() ? "" : "(" + label + ") ") + error.message(), LONGEST_MESSAGE);
    }

    /** An error that Muster made, such as a name that a list did not have, is not put into the cloud's mouth. */
    static String source(ErrorStatus error) {
        String code = error.code();
        return code != null && code.startsWith("Muster.") ? "Muster found" : "The cloud said";
    }

    private String headline() {
        return Phrases.names(machines.stream().map(MachineStatus::name)) + ": "
                + kind.phase().id() + " (" + kind.category().id() + ") in account " + kind.account();
    }

    private ErrorStatus error() {
        return requireNonNull(machines.get(0).error());
    }

    private String next(Instant now) {
        if (error().isPause()) {
            return "nothing, until `muster resume " + kind.account() + "`";
        }
        return machines.stream()
                .map(MachineStatus::next)
                .filter(Objects::nonNull)
                .min(Comparator.comparing(MachineStatus.Next::at))
                .map(next -> step(next, now))
                .orElse("nothing, until `muster retry` or a changed spec is applied");
    }

    static String step(MachineStatus.Next next, Instant now) {
        Duration left = Duration.between(now, next.at());
        String when = left.toSeconds() < 1 ? "now" : "within " + Phrases.roughly(left);
        return switch (next.action()) {
            case PROBE -> "Muster checks " + when + " whether it can go on";
            case START, CREATE, ADOPT, POWER, ADJUST, RELEASE, FINISH_FORGET -> "Muster tries again " + when;
            case SETTLE -> "Muster finds out " + when + " whether the cloud made it";
            case AWAIT_INSTANCE, OBSERVE -> "Muster looks at the instance " + when;
            case DELETE, FINISH_DESTROY -> "Muster deletes what is left " + when;
            case CLASSIFY, NONE -> "Muster decides " + when + " what to do";
        };
    }

    private static Kind kindOf(MachineStatus machine) {
        ErrorStatus error = requireNonNull(machine.error());
        return new Kind(
                machine.phase(), machine.account(), error.category(), error.rule(), error.subject(machine.name()));
    }
}
