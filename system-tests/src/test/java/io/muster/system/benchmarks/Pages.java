package io.muster.system.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.system.Stack;
import io.muster.system.Visitor;
import java.time.Instant;
import java.util.List;

/** How long the API's routes and the console's pages take, on a stack with a fleet {@code small}. */
final class Pages {
    static final int READS = 21;
    static final List<String> ALL = List.of(
            "/v1/machines",
            "/v1/machines?limit=1000",
            "/v1/machines?phase=failed",
            "/v1/machines/small-1",
            "/",
            "/?page=200",
            "/?q=small-99",
            "/?q=l",
            "/console/attention");

    private final Stack stack;
    private final Visitor visitor;

    /** Reads each page once, since a first read loads classes and templates. */
    Pages(Stack stack) {
        this.stack = stack;
        visitor = Visitor.signedIn(stack.about("/url"), stack.read("token"));
        ALL.forEach(this::millis);
    }

    double millis(String page) {
        Instant start = Instant.now();
        int status = page.startsWith("/v1/")
                ? stack.get(page).status()
                : visitor.get(page).statusCode();
        Instant end = Instant.now();
        assertThat(status).as(page).isEqualTo(200);
        return Samples.millis(start, end);
    }
}
