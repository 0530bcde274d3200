package io.muster.cli.explain;

import io.muster.cli.view.Printer;
import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.Limit;
import io.muster.core.spec.CloudKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What Muster makes of one error.
 *
 * @param cloud as given or worked out, and likewise {@code status}
 * @param problem why the input could not be read, in which case the rest is what holds for an unknown error
 */
public record Explanation(
        Category category,
        String decision,
        String rule,
        String advice,
        String reason,
        @Nullable Limit limit,
        @Nullable CloudKind cloud,
        @Nullable Integer status,
        @Nullable String problem) {

    public void print(Printer printer) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("category", category.id()));
        if (limit != null) {
            String used = limit.used() == null ? "" : ", " + limit.used() + " used";
            rows.add(List.of(
                    "limit", limit.resource() + used + (limit.max() == null ? "" : ", at most " + limit.max())));
        }
        rows.add(List.of("decision", decision));
        rows.add(List.of("rule", rule + ": " + reason));
        rows.add(List.of("advice", advice));
        rows.add(List.of(
                "read as",
                (cloud == null ? "any cloud" : cloud.id()) + (status == null ? "" : ", HTTP status " + status)));
        printer.table(rows);
    }
}
