package io.muster.engine.requests;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.muster.core.api.Problem;
import io.muster.core.lifecycle.Journal;
import io.muster.core.spec.PoolNames;
import io.muster.core.spec.Request;
import io.muster.core.text.Texts;
import io.muster.core.wishes.Commands;
import io.muster.core.wishes.WishWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The names that a request is about, and what it makes of each. */
record RequestScope(List<String> names, BiFunction<WishWriter, Journal, Optional<WishWriter.Entry>> action) {
    /** A name that both have is this one's. */
    RequestScope and(RequestScope other) {
        return allOf(List.of(this, other));
    }

    /** {@code check} sees each name first, and may refuse the request. */
    RequestScope checkedBy(BiConsumer<WishWriter, Journal> check) {
        return new RequestScope(names, (writer, journal) -> {
            check.accept(writer, journal);
            return action.apply(writer, journal);
        });
    }

    /** A name that several have is the first one's. */
    static RequestScope allOf(List<RequestScope> scopes) {
        Map<String, RequestScope> byName = new LinkedHashMap<>();
        scopes.forEach(scope -> scope.names.forEach(name -> byName.putIfAbsent(name, scope)));
        return new RequestScope(
                List.copyOf(byName.keySet()),
                (writer, journal) ->
                        requireNonNull(byName.get(journal.name())).action.apply(writer, journal));
    }

    /** {@code members} gives the names in some fleets. */
    static RequestScope of(Request request, Function<Set<String>, List<String>> members, PoolScopes pools) {
        return request.accept(new Request.Visitor<RequestScope>() {
            @Override
            public RequestScope visit(Request.Apply apply) {
                return ofApply(apply, members, pools);
            }

            @Override
            public RequestScope visit(Request.Retry retry) {
                return new RequestScope(
                        List.of(retry.name()),
                        (writer, journal) -> Optional.of(
                                retry.adopt() == null
                                        ? writer.retry(journal, retry.uid())
                                        : new Commands(writer, journal).adopt(retry.uid(), retry.adopt())));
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
                RequestScope itsPools = pools.destroyIn(Set.of(destroy.fleet()), Set.of());
                if (names.isEmpty() && itsPools.names().isEmpty()) {
                    throw Problem.Kind.NOT_FOUND.exception(
                            "There is no fleet named " + Texts.quoted(destroy.fleet()) + ".");
                }
                return itsPools.and(
                        new RequestScope(names, (writer, journal) -> writer.destroyIfIn(journal, destroy.fleet())));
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

            @Override
            public RequestScope visit(Request.Scale request) {
                return PoolScopes.ofPool(request.pool(), (wishes, journal) -> wishes.scale(journal, request.count()));
            }

            @Override
            public RequestScope visit(Request.Rollout request) {
                return pools.rollout(request);
            }

            /** Its member is chosen only as it is written, by {@link PoolScopes#claim}. */
            @Override
            public RequestScope visit(Request.Claim request) {
                return new RequestScope(List.of(PoolNames.key(request.pool())), (writer, journal) -> Optional.empty());
            }

            @Override
            public RequestScope visit(Request.DestroyPool request) {
                return pools.destroy(request.pool());
            }
        });
    }

    private static RequestScope ofApply(
            Request.Apply apply, Function<Set<String>, List<String>> members, PoolScopes pools) {
        Map<String, Request.Wanted> wanted =
                apply.machines().stream().collect(toMap(Request.Wanted::name, Function.identity()));
        Set<String> listedPools =
                apply.pools().stream().map(Request.WantedPool::name).collect(toSet());
        Map<Optional<String>, List<String>> byPool = listedPools.isEmpty()
                ? Map.of()
                : members
                        .apply(apply.pools().stream()
                                .map(Request.WantedPool::fleet)
                                .collect(toSet()))
                        .stream()
                        .collect(groupingBy(PoolNames::poolFor));
        List<RequestScope> scopes = new ArrayList<>();
        scopes.add(new RequestScope(
                apply.machines().stream().map(Request.Wanted::name).toList(),
                (writer, journal) -> Optional.of(writer.obey(
                        journal,
                        requireNonNull(wanted.get(journal.name())),
                        apply.replace().contains(journal.name())))));
        apply.pools()
                .forEach(pool ->
                        scopes.add(pools.apply(pool, byPool.getOrDefault(Optional.of(pool.name()), List.of()))));
        if (!apply.prune().isEmpty()) {
            scopes.add(pools.destroyIn(apply.prune(), listedPools));
            scopes.add(new RequestScope(
                    members.apply(apply.prune()),
                    (writer, journal) -> writer.prune(journal, apply.prune(), listedPools)));
        }
        return allOf(scopes);
    }

    private static RequestScope command(String name, Function<Commands, WishWriter.Entry> command) {
        return new RequestScope(
                List.of(name), (writer, journal) -> Optional.of(command.apply(new Commands(writer, journal))));
    }
}
