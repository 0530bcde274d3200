package io.muster.engine.requests;

import io.muster.core.access.Rights;
import io.muster.core.api.Receipt;
import io.muster.core.api.Replay;
import io.muster.core.lifecycle.Journal;
import io.muster.core.text.Batches;
import io.muster.core.wishes.WishWriter;
import io.muster.engine.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Retries many machines, a page to a transaction, so that their names are not kept locked throughout. */
public record Retries(Store store, RequestTables tables, Intake intake, String actor, Rights rights) {
    private static final int PAGE = 1000;

    /** Those whose error the replay matches, among those that the caller may see. */
    public List<Receipt> matching(Replay replay) {
        return inPages(
                store.call(tables::troubled),
                "replay",
                replay.dryRun(),
                (writer, journal) -> rights.sees(journal) ? writer.replay(journal, replay) : Optional.empty());
    }

    /** With a {@code uid}, it is refused if the name has since gone to another machine. */
    public List<Receipt> named(List<String> names, @Nullable String uid) {
        return inPages(names, "retry", false, (writer, journal) -> Optional.of(writer.retry(journal, uid)));
    }

    private List<Receipt> inPages(
            List<String> names,
            String audited,
            boolean dryRun,
            BiFunction<WishWriter, Journal, Optional<WishWriter.Entry>> action) {
        List<Receipt> receipts = new ArrayList<>();
        for (List<String> page : names.isEmpty() ? List.of(names) : Batches.of(names, PAGE)) {
            receipts.addAll(store.call(() -> {
                List<Receipt> written = intake.write(page, rights.cause(actor, null, null), rights, dryRun, action);
                if (!dryRun) {
                    intake.audit().accepted(actor, audited, written, Stream.empty());
                }
                return written;
            }));
        }
        return receipts;
    }
}
