package io.muster.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Uses a running stack as a service would. */
record StackClient(StackHome home) {
    static ConditionFactory eventually() {
        return Awaitility.await().atMost(Duration.ofMinutes(3));
    }

    StackFile file() {
        return home.readStackFile().orElseThrow();
    }

    Connection connect(String role, String database) throws IOException, SQLException {
        return connect(role, database, Files.readString(home.passwordFile(role)));
    }

    Connection connect(String role, String database, String password) throws SQLException {
        return DriverManager.getConnection("jdbc:postgresql://" + file().postgres() + "/" + database, role, password);
    }

    /** Returns the first value of the result, if there is one. */
    String sql(String role, String sql) throws IOException, SQLException {
        try (Connection connection = connect(role, role);
                Statement statement = connection.createStatement()) {
            if (!statement.execute(sql)) {
                return "";
            }
            try (ResultSet rows = statement.getResultSet()) {
                return rows.next() ? rows.getString(1) : "";
            }
        }
    }

    Admin admin() {
        return Admin.create(Map.of("bootstrap.servers", file().kafka()));
    }

    void createTopicWith(String topic, String value) throws ExecutionException, InterruptedException {
        try (Admin admin = admin()) {
            admin.createTopics(List.of(new NewTopic(topic, 1, (short) 1))).all().get();
        }
        try (var producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", file().kafka(), "max.request.size", 16 << 20),
                new StringSerializer(),
                new StringSerializer())) {
            producer.send(new ProducerRecord<>(topic, value)).get();
        }
    }

    String firstValue(String topic) {
        try (var consumer = new KafkaConsumer<>(
                Map.of("bootstrap.servers", file().kafka(), "auto.offset.reset", "earliest"),
                new StringDeserializer(),
                new StringDeserializer())) {
            consumer.assign(List.of(new TopicPartition(topic, 0)));
            return consumer.poll(Duration.ofMinutes(2)).iterator().next().value();
        }
    }

    /** What the stand-in for request-service was started with. */
    List<String> requestEnvironment() throws IOException {
        try (InputStream body =
                URI.create(file().url()).toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
            return new String(body.readAllBytes(), UTF_8).lines().toList();
        }
    }
}
