import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * Publishes a fleet, and waits until its machines are at rest. It needs only kafka-clients and Jackson. With
 * {@code ./muster up} running:
 *
 * <pre>java -cp 'local-stack/target/kafka/*' examples/Provision.java 127.0.0.1:8084 examples/request.json</pre>
 *
 * It exits with 0 if all are provisioned, 1 if the request is refused, and 2 otherwise.
 */
public class Provision {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Set<String> AT_REST = Set.of("provisioned", "failed", "skipped", "destroyed");
    private static final Instant DEADLINE = Instant.now().plus(Duration.ofMinutes(10));

    public static void main(String[] args) throws Exception {
        if (args.length != 2) {
            exit(1, "Usage: Provision BROKER FLEET.json");
        }
        System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "warn");
        Map<String, Object> broker = Map.of("bootstrap.servers", args[0]);
        String requestId = UUID.randomUUID().toString();
        ObjectNode request = JSON.readValue(new File(args[1]), ObjectNode.class).put("requestId", requestId);

        try (var producer = new KafkaProducer<>(broker, new StringSerializer(), new StringSerializer());
                var consumer = new KafkaConsumer<>(broker, new StringDeserializer(), new StringDeserializer())) {
            // The end is looked up first, or a quick reply could be missed.
            consumer.endOffsets(assign(consumer, "muster.replies")).forEach(consumer::seek);
            producer.send(new ProducerRecord<>("muster.requests", request.toString()))
                    .get();
            JsonNode reply = awaitReply(consumer, requestId);
            if (!reply.get("accepted").asBoolean()) {
                exit(1, "Refused: " + reply.at("/problem/detail").asText());
            }
            int provisioned = 0;
            for (JsonNode status : awaitRest(consumer, reply.get("machines"))) {
                String phase = status.get("phase").asText();
                String detail = status.get("privateAddress")
                        .asText(status.at("/error/message").asText());
                System.out.println(status.get("name").asText() + " " + phase + " " + detail);
                provisioned += phase.equals("provisioned") ? 1 : 0;
            }
            System.exit(provisioned == reply.get("machines").size() ? 0 : 2);
        }
    }

    private static JsonNode awaitReply(KafkaConsumer<String, String> consumer, String requestId) throws IOException {
        while (true) {
            for (var record : poll(consumer)) {
                if (requestId.equals(record.key())) {
                    return JSON.readTree(record.value());
                }
            }
        }
    }

    /** Reads from the start, since a machine that the request did not change gets no new status. */
    private static List<JsonNode> awaitRest(KafkaConsumer<String, String> consumer, JsonNode receipts)
            throws IOException {
        Map<TopicPartition, Long> ends = consumer.endOffsets(assign(consumer, "muster.status"));
        consumer.seekToBeginning(ends.keySet());
        Map<String, JsonNode> latest = receipts.valueStream()
                .collect(Collectors.toMap(receipt -> receipt.get("name").asText(), any -> JSON.missingNode()));
        while (ends.keySet().stream().anyMatch(partition -> consumer.position(partition) < ends.get(partition))
                || !receipts.valueStream()
                        .allMatch(
                                receipt -> rests(latest.get(receipt.get("name").asText()), receipt))) {
            for (var record : poll(consumer)) {
                JsonNode status = JSON.readTree(record.value());
                // A crash can repeat an older status.
                latest.computeIfPresent(
                        record.key(),
                        (name, known) -> status.get("version").asLong()
                                        > known.path("version").asLong(-1)
                                ? status
                                : known);
            }
        }
        return receipts.valueStream()
                .map(receipt -> latest.get(receipt.get("name").asText()))
                .toList();
    }

    /** A status reflects a request once it has the receipt's uid, and at least its revision. */
    private static boolean rests(JsonNode status, JsonNode receipt) {
        return status.path("uid").equals(receipt.get("uid"))
                && status.get("revision").asInt() >= receipt.get("revision").asInt()
                && AT_REST.contains(status.get("phase").asText());
    }

    private static List<TopicPartition> assign(KafkaConsumer<String, String> consumer, String topic) {
        List<TopicPartition> partitions = consumer.partitionsFor(topic).stream()
                .map(partition -> new TopicPartition(topic, partition.partition()))
                .toList();
        consumer.assign(partitions);
        return partitions;
    }

    private static ConsumerRecords<String, String> poll(KafkaConsumer<String, String> consumer) {
        if (Instant.now().isAfter(DEADLINE)) {
            exit(2, "Time ran out. Muster goes on trying; `muster status` says what it waits for.");
        }
        return consumer.poll(Duration.ofSeconds(1));
    }

    private static void exit(int status, String message) {
        System.err.println(message);
        System.exit(status);
    }
}
