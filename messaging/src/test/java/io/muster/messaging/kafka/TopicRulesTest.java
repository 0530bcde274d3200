package io.muster.messaging.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.engine.log.Topic;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TopicRulesTest {
    @ParameterizedTest
    @EnumSource
    void everyDefinitionPassesOurOwnChecksAndALaterOneSuitsAHostedCluster(Topic topic) {
        List<NewTopic> definitions = TopicRules.definitions(topic, 3);

        assertThat(definitions).allSatisfy(each -> {
            TopicRules.Found found =
                    new TopicRules.Found(each.numPartitions(), each.replicationFactor(), each.configs());
            assertThat(TopicRules.faults(topic, found)).isEmpty();
            assertThat(TopicRules.risks(topic, found, 5)).isEmpty();
        });
        assertThat(definitions.get(0).configs())
                .containsEntry("unclean.leader.election.enable", "false")
                .containsEntry("min.insync.replicas", "2");
        assertThat(definitions.get(1).configs()).containsEntry("max.message.bytes", "8388608");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
EVENTS   | 12 | retention.ms      | 604800000      | has retention.ms=604800000, and needs -1
EVENTS   | 12 | retention.bytes   | 1000000000     | has retention.bytes
EVENTS   | 12 | cleanup.policy    | compact        | and needs delete
STATUS   | 3  | cleanup.policy    | compact,delete | and needs compact
PAUSES   | 1  | cleanup.policy    | delete         | and needs compact
REQUESTS | 6  | retention.ms      | 1000           | has 6 partitions
REPLIES  | 6  | max.message.bytes | 1000           | at least 1048576
""")
    void whatLosesRecordsIsAFault(Topic topic, int partitions, String name, String value, String fault) {
        assertThat(TopicRules.faults(topic, new TopicRules.Found(partitions, 3, Map.of(name, value))))
                .singleElement()
                .asString()
                .contains(fault);
    }

    @Test
    void whatLosesRecordsOnlyWithABrokerIsARisk() {
        assertThat(TopicRules.risks(Topic.EVENTS, new TopicRules.Found(12, 1, Map.of()), 1))
                .isEmpty();
        assertThat(TopicRules.risks(Topic.EVENTS, new TopicRules.Found(12, 1, Map.of()), 3))
                .hasSize(1);
        assertThat(TopicRules.risks(
                        Topic.EVENTS,
                        new TopicRules.Found(
                                12, 3, Map.of("min.insync.replicas", "1", "unclean.leader.election.enable", "true")),
                        3))
                .hasSize(2);
    }
}
