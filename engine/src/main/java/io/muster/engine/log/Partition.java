package io.muster.engine.log;

/** {@code topicId} is the topic's own, but for a team's request topic, which is one more of the kind {@link Topic#REQUESTS}. */
public record Partition(Topic topic, int number, String topicId) implements Comparable<Partition> {
    public Partition(Topic topic, int number) {
        this(topic, number, topic.id());
    }

    public static Partition of(String topicId, int number) {
        return new Partition(Topic.withId(topicId).orElse(Topic.REQUESTS), number, topicId);
    }

    public boolean isOfTeam() {
        return !topicId.equals(topic.id());
    }

    @Override
    public int compareTo(Partition other) {
        if (topic != other.topic) {
            return topic.compareTo(other.topic);
        }
        return number != other.number ? Integer.compare(number, other.number) : topicId.compareTo(other.topicId);
    }
}
