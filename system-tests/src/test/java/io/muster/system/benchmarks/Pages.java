package io.muster.system.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.system.Stack;
import io.muster.system.Visitor;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;

/** How long the API's routes and the console's pages take, on a stack with a fleet {@code small}. */
final class Pages {
    private static final int READS = 21;
    private static final List<String> ROUTES =
            List.of("/v1/machines", "/v1/machines?limit=1000", "/v1/machines?phase=failed", "/v1/machines/small-1");
    private static final List<String> CONSOLE =
            List.of("/", "/?page=200", "/?q=small-99", "/?q=l", "/console/attention");

    private Pages() {}

    /** In ms. */
    static Map<String, Samples> times(Stack stack) throws Exception {
        Visitor visitor = Visitor.signedIn(stack.about("/url"), stack.read("token"));
        Map<String, Samples> times = new LinkedHashMap<>();
        for (String route : ROUTES) {
            times.put(route, times(() -> stack.get(route).status()));
        }
        for (String page : CONSOLE) {
            times.put("console " + page, times(() -> visitor.get(page).statusCode()));
        }
        return times;
    }

    private static Samples times(IntSupplier read) throws Exception {
        assertThat(read.getAsInt()).isEqualTo(200);
        return Samples.take(READS, round -> {
            Instant start = Instant.now();
            assertThat(read.getAsInt()).isEqualTo(200);
            return Samples.millis(start, Instant.now());
        });
    }
}
