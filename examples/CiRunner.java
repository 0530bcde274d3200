import com.fasterxml.jackson.databind.*;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.*;
import java.util.*;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.*;

/** {@code CiRunner BROKER POOL COMMAND...} claims a machine, runs the command with its address, and releases it. */
public record CiRunner(KafkaProducer<String, String> producer, KafkaConsumer<String, String> consumer) {
    private static final ObjectMapper JSON = new ObjectMapper();

    public static void main(String[] args) throws Exception {
        if (args.length < 3) throw new IllegalArgumentException("Usage: CiRunner BROKER POOL COMMAND...");
        System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "warn");
        Map<String, Object> broker = Map.of("bootstrap.servers", args[0]);
        var consumer = new KafkaConsumer<>(broker, new StringDeserializer(), new StringDeserializer());
        var runner =
                new CiRunner(new KafkaProducer<>(broker, new StringSerializer(), new StringSerializer()), consumer);
        var replies = consumer.partitionsFor("muster.replies").stream();
        consumer.assign(
                replies.map(p -> new TopicPartition(p.topic(), p.partition())).toList());
        // The end is looked up first, or a quick reply could be missed.
        consumer.endOffsets(consumer.assignment()).forEach(consumer::seek);

        // The ttl ends the machine even if this program dies.
        JsonNode machine = runner.ask(Map.of("claim", args[1], "ttl", "1h")).get("status");
        var job = new ProcessBuilder(Arrays.copyOfRange(args, 2, args.length)).inheritIO();
        job.environment().put("MACHINE_ADDRESS", machine.path("privateAddress").asText());
        int exit;
        try {
            exit = job.start().waitFor();
        } finally {
            // With the uid, a late release cannot destroy a later machine of that name.
            runner.ask(Map.of("destroy", machine.get("name"), "uid", machine.get("uid")));
        }
        System.exit(exit);
    }

    /** Asks again while the pool has no machine available. Under one requestId, at most one claim can succeed. */
    private JsonNode ask(Map<String, ?> keys) throws Exception {
        String id = UUID.randomUUID().toString();
        String request = JSON.<ObjectNode>valueToTree(keys).put("requestId", id).toString();
        producer.send(new ProducerRecord<>("muster.requests", request)).get();
        for (Instant end = Instant.now().plusSeconds(600); Instant.now().isBefore(end); ) {
            for (var record : consumer.poll(Duration.ofSeconds(1))) {
                if (!id.equals(record.key())) continue;
                JsonNode reply = JSON.readTree(record.value());
                if (reply.get("accepted").asBoolean()) return reply;
                if (!reply.at("/problem/type").asText().equals("urn:muster:problem:none-available"))
                    throw new IllegalStateException(reply.at("/problem/detail").asText());
                Thread.sleep(1000);
                producer.send(new ProducerRecord<>("muster.requests", request)).get();
            }
        }
        throw new IllegalStateException("Time ran out for " + request);
    }
}
