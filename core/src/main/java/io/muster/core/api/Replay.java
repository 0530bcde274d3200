package io.muster.core.api;

import io.muster.core.diagnosis.Category;
import io.muster.core.files.Documents;
import io.muster.core.files.Fields;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Trouble;
import io.muster.core.lifecycle.Verdict;
import io.muster.core.text.PastTimes;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Which failures, or which dead letters, to try again. What is null matches all.
 *
 * @param upTo the offset of the last dead letter to redrive, which ties a replay to what its dry run showed
 */
public record Replay(
        @Nullable Category category,
        @Nullable String account,
        @Nullable Instant since,
        boolean deadLetters,
        boolean dryRun,
        @Nullable Long upTo) {

    /** An empty body asks for every failure. */
    public static Replay read(byte[] body, Instant now) {
        return Documents.read(body, fields -> read(fields, now));
    }

    private static Replay read(Fields fields, Instant now) {
        Replay replay = new Replay(
                fields.choice("category", Category.class),
                fields.text("account"),
                fields.parsed("since", PastTimes.EXPECTED, text -> PastTimes.parse(text, now)),
                fields.flag("deadLetters", false),
                fields.flag("dryRun", false),
                fields.parsed(
                        "upTo",
                        "a dead letter's offset",
                        text -> Optional.of(text)
                                .filter(digits -> digits.matches("[0-9]{1,18}"))
                                .map(Long::valueOf)));
        if (!replay.deadLetters && replay.upTo != null) {
            fields.refuse("upTo", "`upTo` goes with `deadLetters`");
        }
        if (replay.deadLetters && replay.category != null) {
            fields.refuse("category", "a dead letter has no `category`");
        }

        return replay;
    }

    /** Whether the machine's current error is one of those meant. */
    public boolean matches(Machine machine) {
        Trouble trouble = machine.shownTrouble();
        Verdict verdict = trouble == null ? null : trouble.verdict();
        return trouble != null
                && verdict != null
                && (category == null || category == verdict.diagnosis().category())
                && (account == null || account.equals(machine.account()))
                && covers(trouble.at());
    }

    public boolean covers(Instant at) {
        return since == null || !at.isBefore(since);
    }
}
