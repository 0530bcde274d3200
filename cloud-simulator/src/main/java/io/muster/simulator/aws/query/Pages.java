package io.muster.simulator.aws.query;

import io.muster.simulator.aws.control.AwsSettings;
import io.muster.simulator.cloud.Settings;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.store.Table;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Cuts a table into pages, newest first. A page is cut before it is filtered, so it can be empty and not the last. */
public record Pages<T>(Settings settings, Table<T> table, Function<T, String> id) {
    private static final int LEAST = 5;
    private static final int MOST = 1000;

    public Xml page(Params params, String set, Predicate<T> shown, Function<T, Xml> view) {
        return page(params, set, table::newestFirst, shown, view);
    }

    /** {@code candidates} gives, newest first, the rows that may match and stand before a position. */
    public Xml page(
            Params params, String set, LongFunction<Stream<T>> candidates, Predicate<T> shown, Function<T, Xml> view) {
        long size = size(settings, params, MOST);
        List<T> rows = candidates.apply(start(params)).limit(size + 1).toList();
        Xml page = new Xml().items(set, rows.stream().limit(size).filter(shown).map(view));
        return rows.size() > size ? page.add("nextToken", "before-" + position(rows.get((int) size - 1))) : page;
    }

    public long position(T row) {
        return table.position(id.apply(row)).orElseThrow();
    }

    /** For a list that never changes, whose pages have at most {@code most} items. */
    public static Xml of(Settings settings, Params params, String set, int most, List<Xml> all) {
        int from = (int) Math.min(all.size(), params.get("NextToken").isPresent() ? start(params) : 0);
        int to = (int) Math.min(all.size(), from + size(settings, params, most));
        return new Xml()
                .items(set, all.subList(from, to).stream())
                .add("nextToken", to < all.size() ? "before-" + to : null);
    }

    private static long size(Settings settings, Params params, int most) {
        Optional<Integer> asked = params.number("MaxResults");
        if (asked.isPresent() && (asked.get() < LEAST || asked.get() > most)) {
            throw Params.invalid(
                    "maxResults", asked.get().toString(), "Expecting a value from " + LEAST + " to " + most + ".");
        }
        return asked.map(size -> Math.min(size, settings.get(AwsSettings.PAGE_SIZE)))
                .orElse(Integer.MAX_VALUE);
    }

    private static long start(Params params) {
        Optional<String> token = params.get("NextToken");
        if (token.isPresent() && !token.get().matches("before-[0-9]{1,18}")) {
            throw new Refusal(400, "InvalidPaginationToken", "The specified pagination token is not valid.");
        }
        return token.map(text -> Long.valueOf(text.substring("before-".length())))
                .orElse(Long.MAX_VALUE);
    }
}
