package io.muster.system;

import static io.muster.system.RealOpenStack.ENTRY;
import static io.muster.system.RealOpenStack.openstack;
import static io.muster.system.Stack.items;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Lists a real OpenStack's servers over and over, and remembers the fewest that ran and the most that there were. */
final class ServerCounts implements AutoCloseable {
    private final IntSummaryStatistics running = new IntSummaryStatistics();
    private final IntSummaryStatistics held = new IntSummaryStatistics();
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
    private final Future<?> sampling;

    /** The {@code openstack} command takes seconds to start, so Nova is asked directly. */
    ServerCounts() {
        String token = openstack(ENTRY, "token issue -f json").json().path("id").asText();
        String nova = items(
                        openstack(ENTRY, "catalog show compute -f json").json().path("endpoints"))
                .stream()
                .filter(endpoint -> endpoint.path("interface").asText().equals("public"))
                .findFirst()
                .orElseThrow()
                .path("url")
                .asText();
        sampling = thread.scheduleWithFixedDelay(
                () -> count(Stack.callAt(nova + "/servers/detail", "GET", "", "X-Auth-Token", token)),
                0,
                100,
                TimeUnit.MILLISECONDS);
    }

    synchronized void assertWithin(int fewestRunning, int most) {
        assertThat(sampling).as("the listing").isNotDone();
        System.out.printf(
                "In %d lists, Nova had %d to %d servers running, and at most %d in all%n",
                held.getCount(), running.getMin(), running.getMax(), held.getMax());
        assertThat(held.getCount()).isGreaterThan(10);
        assertThat(running.getMin()).as("the fewest that ran").isGreaterThanOrEqualTo(fewestRunning);
        assertThat(held.getMax()).as("the most that there were").isLessThanOrEqualTo(most);
    }

    private synchronized void count(Stack.Answer answer) {
        assertThat(answer.status()).isEqualTo(200);
        List<JsonNode> servers = items(answer.json().path("servers"));
        held.accept(servers.size());
        running.accept((int) servers.stream()
                .filter(server -> server.path("status").asText().equals("ACTIVE")
                        && !server.path("OS-EXT-STS:task_state").asText().equals("deleting"))
                .count());
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }
}
