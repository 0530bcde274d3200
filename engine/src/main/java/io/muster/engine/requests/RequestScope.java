package io.muster.engine.requests;

import static java.util.stream.Collectors.toMap;

import io.muster.core.api.Problem;
import io.muster.core.lifecycle.Journal;
import io.muster.core.spec.Request;
import io.muster.core.text.Texts;
import io.muster.core.wishes.Commands;
import io.muster.core.wishes.WishWriter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** The names that a request is about, and what it makes of each. */
record RequestScope(List<String> names, BiFunction<WishWriter, Journal, Optional<WishWriter.Entry>> action) {
    /** {@code members} gives the names in some fleets. */
    static RequestScope of(Request request, Function<Set<String>, List<String>> members) {
        return request.accept(new Request.Visitor<RequestScope>() {
            @Override
            public RequestScope visit(Request.Apply apply) {
                Map<String, Request.Wanted> wanted =
                        apply.machines().stream().collect(toMap(Request.Wanted::name, Function.identity()));
                List<String> others = apply.prune().isEmpty() ? List.of() : members.apply(apply.prune());
                return new RequestScope(
                        Stream.concat(apply.machines().stream().map(Request.Wanted::name), others.stream())
                                .distinct()
                                .toList(),
                        (writer, journal) -> Optional.ofNullable(wanted.get(journal.name()))
                                .map(listed -> writer.obey(
                                        journal, listed, apply.replace().contains(journal.name())))
                                .or(() -> writer.prune(journal, apply.prune())));
            }

            @Override
            public RequestScope visit(Request.Retry retry) {
                return new RequestScope(
                        List.of(retry.name()), (writer, journal) -> Optional.of(writer.retry(journal, retry.uid())));
            }

            @Override
            public RequestScope visit(Request.Destroy destroy) {
                return new RequestScope(
                        List.of(destroy.name()),
                        (writer, journal) -> Optional.of(writer.destroy(journal, destroy.uid())));
            }

            @Override
            public RequestScope visit(Request.DestroyFleet destroy) {
                List<String> names = members.apply(Set.of(destroy.fleet()));
                if (names.isEmpty()) {
                    throw Problem.Kind.NOT_FOUND.exception(
                            "There is no fleet named " + Texts.quoted(destroy.fleet()) + ".");
                }
                return new RequestScope(names, (writer, journal) -> writer.destroyIfIn(journal, destroy.fleet()));
            }

            @Override
            public RequestScope visit(Request.Power request) {
                return command(request.name(), commands -> commands.power(request));
            }

            @Override
            public RequestScope visit(Request.Extend request) {
                return command(request.name(), commands -> commands.extend(request));
            }

            @Override
            public RequestScope visit(Request.Ready request) {
                return command(request.name(), commands -> commands.ready(request));
            }

            @Override
            public RequestScope visit(Request.Forget request) {
                return command(request.name(), commands -> commands.forget(request));
            }

            @Override
            public RequestScope visit(Request.DestroyVolume request) {
                return command(request.name(), commands -> commands.destroyVolume(request));
            }
        });
    }

    private static RequestScope command(String name, Function<Commands, WishWriter.Entry> command) {
        return new RequestScope(
                List.of(name), (writer, journal) -> Optional.of(command.apply(new Commands(writer, journal))));
    }
}
