package io.muster.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The size of a request, at both doors. */
@ExtendWith(SharedStack.class)
class LimitsIT {
    private static final int LIMIT = 32 * 1024 * 1024;

    private final Stack stack;

    LimitsIT(Stack stack) {
        this.stack = stack;
    }

    /** A valid request that asks for nothing. */
    private static String request(String id, int bytes) {
        String json = Stack.withId(Stack.fleet("padded", 0), id);
        return json + " ".repeat(bytes - json.length());
    }

    @Test
    void httpTakesTheLimitAndRefusesAByteMore() {
        assertThat(stack.apply(request("padded-http", LIMIT)).status()).isEqualTo(202);

        Stack.Answer refusal = stack.apply(request("padded-http", LIMIT + 1));
        assertThat(refusal.status()).isEqualTo(413);
        assertThat(refusal.json().path("detail").asText()).contains("32 MiB");
    }

    @Test
    void largeRequestsThatComeTogetherTakeTurns() {
        List<CompletableFuture<Integer>> statuses = IntStream.range(0, 4)
                .mapToObj(number -> CompletableFuture.supplyAsync(
                        () -> stack.apply(request("together-" + number, LIMIT / 4))
                                .status(),
                        job -> new Thread(job).start()))
                .toList();

        assertThat(statuses).extracting(CompletableFuture::join).containsOnly(202);
    }

    /** Kafka's own limit counts compressed bytes, so it lets through what is too large even for a dead letter. */
    @Test
    void kafkaTakesTheLimitAndALargerRequestHoldsNothingUp() throws Exception {
        Map<String, Object> settings = Map.of(
                "bootstrap.servers",
                stack.about("/kafka"),
                "compression.type",
                "gzip",
                "max.request.size",
                2 * LIMIT,
                "buffer.memory",
                2 * LIMIT);
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            for (int bytes : List.of(LIMIT + 1, LIMIT)) {
                producer.send(new ProducerRecord<>("muster.requests", "padded", request("padded-" + bytes, bytes)))
                        .get(1, TimeUnit.MINUTES);
            }
        }
        Topics topics = new Topics(stack);

        assertThat(topics.awaitReplies("padded-" + LIMIT, 1)
                        .get(0)
                        .path("accepted")
                        .asBoolean())
                .isTrue();
        assertThat(topics.read("muster.dead-letters"))
                .filteredOn(letter -> "padded".equals(letter.key()))
                .singleElement()
                .satisfies(letter -> {
                    assertThat(letter.value()).isNull();
                    assertThat(Topics.header(letter, "muster-reason"))
                            .contains("too large to copy", "larger than 32 MiB");
                });
    }

    @Test
    void manyBodiesThatAreCostlyToParseAreAllAnswered() {
        String costly = "bad: [" + "{a: b},\n ".repeat(113_000) + "]";

        List<CompletableFuture<Stack.Answer>> answers = Stream.generate(
                        () -> CompletableFuture.supplyAsync(() -> stack.apply(costly), job -> new Thread(job).start()))
                .limit(24)
                .toList();

        assertThat(stack.apply("bad: small").status()).isEqualTo(400);
        assertThat(answers)
                .extracting(answer -> answer.join().status())
                .contains(400)
                .isSubsetOf(400, 503);
    }
}
