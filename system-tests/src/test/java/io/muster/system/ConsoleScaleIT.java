package io.muster.system;

import static io.muster.system.Stack.fleet;
import static io.muster.system.Stack.soon;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.simulator.openstack.control.OpenStackSettings;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The console's pages with 10,000 machines, of which 9,000 need attention. */
@Tag("scale")
class ConsoleScaleIT {
    private static final int ROUNDS = 20;
    private static final Pattern ROW = Pattern.compile("scope=\"row\"><a href=\"/console/machines/([^\"]+)");
    private static final List<String> PAGES = List.of(
            "/",
            "/?page=200",
            "/?q=large-99",
            "/?q=l",
            "/console/attention",
            "/console/failures",
            "/console/machines/small-1");

    @Test
    void tenThousandMachinesDoNotSlowIt() {
        try (Stack stack = Stack.start()) {
            var cloud = stack.simulator().openStack();
            cloud.configure(OpenStackSettings.unlimitedQuotas());
            Visitor visitor = Visitor.signedIn(stack.about("/url"), stack.read("token"));
            stack.apply(fleet("small", 50));
            stack.awaitAll("small", 50, "provisioned");

            cloud.set(OpenStackSettings.INSTANCES, 1000);
            stack.apply(fleet("large", 9950));
            soon().atMost(Duration.ofMinutes(10))
                    .pollInterval(Duration.ofSeconds(2))
                    .until(() -> visitor.get("/").body().contains("<b>1,000</b> <span class=\"dot\">provisioned")
                            && visitor.get("/console/attention").body().contains("Retry 9,000 machines"));
            assertThat(PAGES)
                    .allSatisfy(page -> assertThat(medianTime(visitor, page)).isLessThan(Duration.ofMillis(250)));
            assertThat(visitor.get("/").body()).contains("1–50 of 10,000").hasSizeLessThan(64 * 1024);

            // Its name is a part of all the large fleet's, and sorts after them.
            stack.apply("{name: rge, account: sim-openstack, image: base, size: small, network: private}");
            soon().untilAsserted(() -> assertThat(names(visitor, "/?q=rge"))
                    .hasSize(50)
                    .startsWith("rge", "large-1")
                    .endsWith("large-49"));
            assertThat(names(visitor, "/?q=rge&page=2")).hasSize(50).startsWith("large-50");
            assertThat(names(visitor, "/?q=rge&page=200")).containsExactly("large-9950");
        }
    }

    private static List<String> names(Visitor visitor, String page) {
        return ROW.matcher(visitor.get(page).body())
                .results()
                .map(row -> row.group(1))
                .toList();
    }

    private static Duration medianTime(Visitor visitor, String page) {
        return Stream.generate(() -> time(visitor, page))
                .limit(ROUNDS)
                .sorted()
                .toList()
                .get(ROUNDS / 2);
    }

    private static Duration time(Visitor visitor, String page) {
        long start = System.nanoTime();
        assertThat(visitor.get(page).statusCode()).isEqualTo(200);
        return Duration.ofNanos(System.nanoTime() - start);
    }
}
