package io.muster.engine.log;

public record Partition(Topic topic, int number) implements Comparable<Partition> {
    @Override
    public int compareTo(Partition other) {
        return topic == other.topic ? Integer.compare(number, other.number) : topic.compareTo(other.topic);
    }
}
