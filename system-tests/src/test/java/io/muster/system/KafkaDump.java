package io.muster.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.StringSerializer;

/** A broker's topics, records and consumer offsets, one to a line. Values stay text, so that they come back byte for byte. */
final class KafkaDump {
    private static final ObjectMapper JSON = new ObjectMapper();

    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "is")
    @JsonSubTypes({@JsonSubTypes.Type(Topic.class), @JsonSubTypes.Type(Entry.class), @JsonSubTypes.Type(Offset.class)})
    sealed interface Line {}

    record Topic(String name, int partitions, Map<String, String> settings) implements Line {}

    record Entry(String topic, int partition, long offset, String key, String value, Map<String, String> headers)
            implements Line {}

    record Offset(String group, String topic, int partition, long offset) implements Line {}

    private KafkaDump() {}

    static String of(Stack stack) throws Exception {
        Topics topics = new Topics(stack);
        List<Line> lines = new ArrayList<>();
        try (Admin admin = Admin.create(topics.settings())) {
            for (String name : new TreeSet<>(admin.listTopics().names().get())) {
                lines.add(describe(admin, name));
                // No service keeps a place in it, and it would be the largest.
                if (!name.equals("muster.status")) {
                    topics.read(name).stream().map(KafkaDump::entry).forEach(lines::add);
                }
            }
            for (GroupListing group : admin.listGroups().all().get()) {
                admin.listConsumerGroupOffsets(group.groupId())
                        .partitionsToOffsetAndMetadata()
                        .get()
                        .forEach((at, mark) ->
                                lines.add(new Offset(group.groupId(), at.topic(), at.partition(), mark.offset())));
            }
        }
        StringBuilder text = new StringBuilder();
        for (Line line : lines) {
            text.append(JSON.writeValueAsString(line)).append('\n');
        }
        return text.toString();
    }

    static void restore(String text, Stack stack) throws Exception {
        Properties settings = new Topics(stack).settings();
        try (Admin admin = Admin.create(settings);
                var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            for (String json : text.lines().toList()) {
                Line line = JSON.readValue(json, Line.class);
                if (line instanceof Topic topic) {
                    admin.createTopics(List.of(new NewTopic(topic.name(), topic.partitions(), (short) 1)
                                    .configs(topic.settings())))
                            .all()
                            .get();
                } else if (line instanceof Entry entry) {
                    var record = new ProducerRecord<>(entry.topic(), entry.partition(), entry.key(), entry.value());
                    entry.headers().forEach((name, value) -> record.headers().add(name, value.getBytes(UTF_8)));
                    assertThat(producer.send(record).get().offset()).isEqualTo(entry.offset());
                } else if (line instanceof Offset at) {
                    admin.alterConsumerGroupOffsets(
                                    at.group(),
                                    Map.of(
                                            new TopicPartition(at.topic(), at.partition()),
                                            new OffsetAndMetadata(at.offset())))
                            .all()
                            .get();
                }
            }
        }
    }

    private static Topic describe(Admin admin, String name) throws Exception {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, name);
        return new Topic(
                name,
                admin.describeTopics(List.of(name))
                        .allTopicNames()
                        .get()
                        .get(name)
                        .partitions()
                        .size(),
                admin.describeConfigs(List.of(resource)).all().get().get(resource).entries().stream()
                        .filter(setting -> setting.source() == ConfigEntry.ConfigSource.DYNAMIC_TOPIC_CONFIG)
                        .collect(Collectors.toMap(ConfigEntry::name, ConfigEntry::value)));
    }

    private static Entry entry(ConsumerRecord<String, String> record) {
        Map<String, String> headers = new TreeMap<>();
        record.headers().forEach(header -> headers.put(header.key(), new String(header.value(), UTF_8)));
        return new Entry(record.topic(), record.partition(), record.offset(), record.key(), record.value(), headers);
    }
}
