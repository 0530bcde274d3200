package io.muster.engine.requests;

import io.muster.core.api.Receipt;
import io.muster.core.api.Reply;
import io.muster.core.api.Statuses;
import io.muster.core.event.Cause;
import io.muster.core.spec.PoolNames;
import io.muster.core.spec.Request;
import io.muster.core.wishes.WishWriter;
import java.time.Instant;
import java.util.List;

/** Turns what a request has made of each name into its answer. */
final class Replies {
    private Replies() {}

    static Reply of(Request request, Cause cause, List<WishWriter.Entry> entries, Instant now) {
        List<WishWriter.Entry> machines = entries.stream()
                .filter(entry -> !PoolNames.isKey(entry.journal().name()))
                .toList();
        List<Receipt> receipts =
                machines.stream().map(WishWriter.Entry::receipt).toList();
        if (request instanceof Request.Claim) {
            return new Reply(
                    cause.requestId(),
                    true,
                    null,
                    receipts,
                    List.of(),
                    Statuses.of(machines.get(0).journal().expected(), now).orElseThrow());
        }
        List<Receipt> pools = entries.stream()
                .filter(entry -> PoolNames.isKey(entry.journal().name()))
                .map(WishWriter.Entry::receipt)
                .toList();
        return new Reply(cause.requestId(), true, null, receipts, pools, null);
    }
}
