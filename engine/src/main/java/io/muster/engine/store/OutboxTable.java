package io.muster.engine.store;

import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The records that transactions have stored, and that are not yet known to be in the log. */
public interface OutboxTable {
    record Entry(
            String topic, @Nullable String key, @Nullable String value, Map<String, String> headers) {}

    /** Ids are positive, and rise in the order in which one transaction adds its entries. */
    record Row(long id, Entry entry) {}

    void add(List<Entry> entries);

    /** Whether this transaction is now the only one that may publish. It does not wait. */
    boolean tryLock();

    /** The oldest rows with a higher id. */
    List<Row> after(long id, int limit);

    void remove(List<Long> ids);

    OptionalLong firstId();

    OptionalLong lastId();

    long size();
}
