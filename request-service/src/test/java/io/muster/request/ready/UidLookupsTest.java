package io.muster.request.ready;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.muster.core.api.Problem;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class UidLookupsTest {
    private final Queue<Runnable> due = new ArrayDeque<>();
    private final List<Integer> queries = new ArrayList<>();
    private final UidLookups lookups = new UidLookups(
            names -> {
                queries.add(names.size());
                if (names.contains("unlucky")) {
                    throw Problem.Kind.UNAVAILABLE.exception("The database is down.");
                }
                return Map.of("web", "uid-1");
            },
            due::add);

    @Test
    void aFloodOfStrangersSharesOneQueryWithTheMachineAmongThem() {
        List<CompletableFuture<Optional<String>>> flood = IntStream.range(0, 50_000)
                .mapToObj(i -> lookups.uidOf(i % 2 == 0 ? "web" : "guess-" + i % 5000))
                .toList();
        CompletableFuture<Optional<String>> web = lookups.uidOf("web");

        due.remove().run();

        assertThat(web).isCompletedWithValue(Optional.of("uid-1"));
        assertThat(flood.get(1)).isCompletedWithValue(Optional.empty());
        assertThat(queries).containsExactly(2501);
        assertThat(due).isEmpty();
    }

    @Test
    void aFullRoundTurnsNamesAwayOnlyUntilItIsRead() {
        IntStream.range(0, UidLookups.MOST_NAMES)
                .forEach(i -> assertThat(lookups.uidOf("guess-" + i)).isNotDone());
        assertThat(lookups.uidOf("web")).isCompletedExceptionally();

        due.remove().run();
        CompletableFuture<Optional<String>> web = lookups.uidOf("web");
        due.remove().run();

        assertThat(web).isCompletedWithValue(Optional.of("uid-1"));
    }

    @Test
    void aFailedQueryEndsItsOwnRoundAlone() {
        CompletableFuture<Optional<String>> unlucky = lookups.uidOf("unlucky");
        due.remove().run();
        CompletableFuture<Optional<String>> web = lookups.uidOf("web");
        due.remove().run();

        assertThatThrownBy(unlucky::join).hasMessageContaining("The database is down.");
        assertThat(web).isCompletedWithValue(Optional.of("uid-1"));
    }
}
