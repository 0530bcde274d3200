package io.muster.stack;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The content of {@code stack.json}, which exists from when a stack is ready until it begins to stop.
 *
 * @param url the one address
 * @param kafka the broker, as host and port
 * @param postgres the database server, as host and port
 * @param simulator the URL of the simulator's control API, if it runs
 * @param pids the latest process of each program, by name
 */
public record StackFile(
        String url, String kafka, String postgres, @Nullable String simulator, Map<String, Long> pids) {
    static StackFile of(StackOptions options, Map<String, Long> pids) {
        Ports ports = options.ports();
        return new StackFile(
                ports.url(Service.REQUEST),
                Ports.address(ports.kafka()),
                Ports.address(ports.postgres()),
                options.runsSimulator() ? ports.simulatorUrl() : null,
                pids);
    }
}
