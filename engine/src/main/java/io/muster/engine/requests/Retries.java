package io.muster.engine.requests;

import io.muster.core.api.Receipt;
import io.muster.core.api.Replay;
import io.muster.core.event.Cause;
import io.muster.core.lifecycle.Journal;
import io.muster.core.text.Batches;
import io.muster.core.wishes.WishWriter;
import io.muster.engine.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Retries many machines, a page to a transaction, so that their names are not kept locked throughout. */
public record Retries(Store store, RequestTables tables, Intake intake) {
    private static final int PAGE = 1000;

    /** Those whose error the replay matches. */
    public List<Receipt> matching(Replay replay, String actor) {
        return inPages(
                store.call(tables::troubled),
                actor,
                replay.dryRun(),
                (writer, journal) -> writer.replay(journal, replay));
    }

    /** With a {@code uid}, it is refused if the name has since gone to another machine. */
    public List<Receipt> named(List<String> names, @Nullable String uid, String actor) {
        return inPages(names, actor, false, (writer, journal) -> Optional.of(writer.retry(journal, uid)));
    }

    private List<Receipt> inPages(
            List<String> names,
            String actor,
            boolean dryRun,
            BiFunction<WishWriter, Journal, Optional<WishWriter.Entry>> action) {
        List<Receipt> receipts = new ArrayList<>();
        for (List<String> page : Batches.of(names, PAGE)) {
            receipts.addAll(store.call(() -> intake.write(page, new Cause(actor, null, null), dryRun, action)));
        }
        return receipts;
    }
}
