package io.muster.core.backup;

import java.time.Instant;
import java.util.Map;

/** One record of a topic. The records of one key are all in one {@code partition}, in their order. */
public record BackupRecord(
        String topic, int partition, Instant at, String key, String value, Map<String, String> headers) {}
