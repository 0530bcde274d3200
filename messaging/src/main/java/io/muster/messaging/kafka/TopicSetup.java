package io.muster.messaging.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.muster.engine.log.LogUnavailableException;
import io.muster.engine.log.Topic;
import io.muster.messaging.runtime.ObserverOrder;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;

/** At a service's start, makes the topics that are missing, and refuses to go on with one that would lose records. */
@Singleton
class TopicSetup {
    private static final Logger LOG = Logger.getLogger(TopicSetup.class);
    private static final Duration TIMEOUT = Duration.ofSeconds(60);
    private static final int TIMEOUT_MILLIS = (int) TIMEOUT.toMillis();

    private final Admin admin;
    private final Optional<Integer> copies;

    TopicSetup(KafkaLog broker, @ConfigProperty(name = "muster.kafka-replication") Optional<Integer> copies) {
        admin = broker.admin();
        this.copies = copies;
    }

    void start(@Observes @Priority(ObserverOrder.FIRST) StartupEvent start) {
        createAndCheck();
    }

    void createAndCheck() {
        int brokers = brokers();
        List<Topic> existing = create(List.of(Topic.values()), copiesOn(brokers), 0);
        List<String> faults = new ArrayList<>();
        describe(existing).forEach((topic, found) -> {
            faults.addAll(TopicRules.faults(topic, found));
            TopicRules.risks(topic, found, brokers)
                    .forEach(risk -> LOG.warnf("%s, so a broker's failure can lose records", risk));
        });
        if (!faults.isEmpty()) {
            throw new IllegalStateException("Muster would lose records on these topics: " + String.join("; ", faults));
        }
    }

    /** Makes a topic with the settings of one of Muster's own. One that exists is left as it is, and so is one that this service may not make. */
    void createLike(Topic like, String name) {
        List<NewTopic> choices = TopicRules.definitions(like, copiesOn(brokers()));
        for (int choice = 0; ; choice++) {
            NewTopic model = choices.get(choice);
            try {
                KafkaLog.await(
                        admin.createTopics(List.of(
                                        new NewTopic(name, 1, model.replicationFactor()).configs(model.configs())))
                                .all(),
                        TIMEOUT);
                return;
            } catch (LogUnavailableException e) {
                if (isSomebodyElses(e)) {
                    return;
                }
                if (!asksTooMuch(e) || choice + 1 == choices.size()) {
                    throw e;
                }
            }
        }
    }

    private int brokers() {
        return KafkaLog.await(
                        admin.describeCluster(new DescribeClusterOptions().timeoutMs(TIMEOUT_MILLIS))
                                .nodes(),
                        TIMEOUT)
                .size();
    }

    private int copiesOn(int brokers) {
        return copies.orElse(Math.min(brokers, TopicRules.SAFE_COPIES));
    }

    private static boolean isSomebodyElses(LogUnavailableException refusal) {
        return refusal.getCause() instanceof TopicExistsException
                || refusal.getCause() instanceof TopicAuthorizationException;
    }

    private static boolean asksTooMuch(LogUnavailableException refusal) {
        Throwable cause = refusal.getCause();
        return cause instanceof PolicyViolationException
                || cause instanceof InvalidConfigurationException
                || cause instanceof InvalidRequestException;
    }

    /** Returns those that this service did not make. One that may not create topics waits for one that may, and is not ready meanwhile. */
    private List<Topic> create(List<Topic> topics, int copies, int choice) {
        var creations = admin.createTopics(
                        topics.stream()
                                .map(topic ->
                                        TopicRules.definitions(topic, copies).get(choice))
                                .toList(),
                        new CreateTopicsOptions().timeoutMs(TIMEOUT_MILLIS))
                .values();
        List<Topic> others = new ArrayList<>();
        List<Topic> refused = new ArrayList<>();
        for (Topic topic : topics) {
            try {
                KafkaLog.await(requireNonNull(creations.get(topic.id())), TIMEOUT);
            } catch (LogUnavailableException e) {
                if (isSomebodyElses(e)) {
                    others.add(topic);
                } else if (asksTooMuch(e)
                        && choice + 1 < TopicRules.definitions(topic, copies).size()) {
                    refused.add(topic);
                } else {
                    throw e;
                }
            }
        }
        if (!refused.isEmpty()) {
            others.addAll(create(refused, copies, choice + 1));
        }
        return others;
    }

    /** Those of the topics that exist, and that this service may see. */
    private Map<Topic, TopicRules.Found> describe(List<Topic> topics) {
        var shapes =
                admin.describeTopics(topics.stream().map(Topic::id).toList()).topicNameValues();
        var configs = admin.describeConfigs(
                        topics.stream().map(TopicSetup::resource).toList())
                .values();
        Map<Topic, TopicRules.Found> found = new EnumMap<>(Topic.class);
        for (Topic topic : topics) {
            ifShown(requireNonNull(shapes.get(topic.id()))).ifPresent(shape -> {
                Optional<Config> config = ifShown(requireNonNull(configs.get(resource(topic))));
                if (config.isEmpty() && topic == Topic.EVENTS) {
                    LOG.warnf(
                            "The retention of %s is not checked, since this service lacks DescribeConfigs on it",
                            topic.id());
                }
                found.put(
                        topic,
                        new TopicRules.Found(
                                shape.partitions().size(),
                                shape.partitions().stream()
                                        .mapToInt(each -> each.replicas().size())
                                        .min()
                                        .orElse(0),
                                config.stream()
                                        .flatMap(each -> each.entries().stream())
                                        .filter(entry -> entry.value() != null)
                                        .collect(toMap(ConfigEntry::name, ConfigEntry::value))));
            });
        }
        return found;
    }

    private static <T> Optional<T> ifShown(Future<T> answer) {
        try {
            return Optional.of(KafkaLog.await(answer, TIMEOUT));
        } catch (LogUnavailableException e) {
            if (e.getCause() instanceof AuthorizationException
                    || e.getCause() instanceof UnknownTopicOrPartitionException) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private static ConfigResource resource(Topic topic) {
        return new ConfigResource(ConfigResource.Type.TOPIC, topic.id());
    }
}
