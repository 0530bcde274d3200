package io.muster.provisioning.cloud;

import io.muster.core.event.Patience;
import io.muster.core.spec.CloudKind;
import java.time.Duration;

/**
 * An entry of the accounts file, with the files that it names read in. Two are equal only if nothing has changed.
 *
 * @param concurrency how many creates, and how many other calls, may be in flight at once
 */
public record Account(
        String name,
        CloudKind cloud,
        Patience patience,
        Duration observeInterval,
        int concurrency,
        Connector connector) {

    /** An account's address and credentials. It compares by value, and its {@code toString} shows no secret. */
    public interface Connector {
        /** Makes no call, and does not fail. */
        Cloud connect(Permit permit);
    }
}
