package io.muster.engine.log;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A record on its way to a topic. Without a value, it deletes its key from a compacted one. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record OutgoingRecord(String topic, byte @Nullable [] key, byte @Nullable [] value, List<Header> headers) {}
