package io.muster.engine.requests;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.muster.core.lifecycle.Journal;
import io.muster.core.spec.Request;
import io.muster.core.wishes.WishWriter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The names that a request is about, and what it makes of each. */
record RequestScope(List<String> names, BiFunction<WishWriter, Journal, Optional<WishWriter.Entry>> action) {
    /** {@code members} gives the names in a fleet. */
    static RequestScope of(Request request, Function<String, List<String>> members) {
        return request.accept(new Request.Visitor<RequestScope>() {
            @Override
            public RequestScope visit(Request.Apply apply) {
                Map<String, Request.Wanted> wanted =
                        apply.machines().stream().collect(toMap(Request.Wanted::name, Function.identity()));
                return new RequestScope(
                        apply.machines().stream().map(Request.Wanted::name).toList(),
                        (writer, journal) -> Optional.of(writer.obey(
                                journal,
                                requireNonNull(wanted.get(journal.name())),
                                apply.replace().contains(journal.name()))));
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
                return new RequestScope(
                        members.apply(destroy.fleet()),
                        (writer, journal) -> writer.destroyIfIn(journal, destroy.fleet()));
            }
        });
    }
}
