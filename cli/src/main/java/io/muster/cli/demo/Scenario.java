package io.muster.cli.demo;

/** One failure. It starts with an empty cloud, and leaves the cloud as it found it. */
public interface Scenario {
    String name();

    /** What has gone wrong with other tools. */
    String elsewhere();

    /** Whether no other scenario uses its cloud. It is then played beside the earlier ones, and shown in its turn. */
    default boolean hasCloudToItself() {
        return false;
    }

    /** Returns only if all ended as it should. */
    void play(DemoContext context);
}
