package io.muster.system.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.system.Stack;
import io.muster.system.Topics;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Subscribes to {@code muster.status} as a user's program would, and notes when each fleet's machines reach a phase. */
final class StatusFeed implements AutoCloseable {
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(30);

    private record Milestone(String fleet, String phase) {}

    private final KafkaConsumer<String, String> consumer;
    private final Map<Milestone, Set<String>> reached = new HashMap<>();

    StatusFeed(Stack stack) {
        consumer =
                new KafkaConsumer<>(new Topics(stack).settings(), new StringDeserializer(), new StringDeserializer());
        consumer.assign(consumer.partitionsFor("muster.status").stream()
                .map(each -> new TopicPartition(each.topic(), each.partition()))
                .toList());
        consumer.endOffsets(consumer.assignment()).forEach(consumer::seek);
    }

    /** Reads on until so many have been in the phase, and says when that was. */
    Instant await(String fleet, int count, String phase) {
        Instant deadline = Instant.now().plus(LONGEST_WAIT);
        Set<String> names = names(fleet, phase);
        while (names.size() < count) {
            assertThat(Instant.now())
                    .as("%d of %s being %s", count, fleet, phase)
                    .isBefore(deadline);
            consumer.poll(Duration.ofSeconds(1)).forEach(status -> {
                if (status.value() != null) {
                    names(field(status.value(), "fleet"), field(status.value(), "phase"))
                            .add(status.key());
                }
            });
        }
        return Instant.now();
    }

    private Set<String> names(String fleet, String phase) {
        return reached.computeIfAbsent(new Milestone(fleet, phase), any -> new HashSet<>());
    }

    /** Parsing the whole status would take processor time from what is being measured. */
    private static String field(String json, String name) {
        String start = '"' + name + "\":\"";
        int from = json.indexOf(start) + start.length();
        return json.substring(from, json.indexOf('"', from));
    }

    @Override
    public void close() {
        consumer.close();
    }
}
