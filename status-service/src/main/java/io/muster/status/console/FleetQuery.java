package io.muster.status.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.muster.messaging.store.SqlCondition;
import io.muster.web.Query;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What the fleet page is narrowed to. What is empty does not narrow it.
 *
 * @param q see {@link Search}
 */
public record FleetQuery(String q, String fleet, String account, String phase, String concern, String pool, int page) {

    private static final int MAX_PAGE = 1_000_000;

    static FleetQuery read(Map<String, List<String>> parameters) {
        Query query = Query.passingOverOthers(parameters, "q", "fleet", "account", "phase", "concern", "pool", "page");
        String phase = query.text("phase").isEmpty()
                ? ""
                : query.filter().phases().iterator().next().id();
        return new FleetQuery(
                query.text("q").strip(),
                query.text("fleet"),
                query.text("account"),
                phase,
                query.text("concern"),
                query.text("pool"),
                (int) query.number("page", 1, MAX_PAGE, 1));
    }

    /** All but the phase, since the page counts the machines of every phase. */
    SqlCondition where(Instant now) {
        SqlCondition where = Search.of(q).narrow(SqlCondition.ALL);
        where = fleet.isEmpty() ? where : where.and("fleet = ?", fleet);
        where = account.isEmpty() ? where : where.and("account = ?", account);
        where = pool.isEmpty() ? where : where.and("pool = ?", pool);
        return concern.isEmpty() ? where : AttentionReader.within(where, concern, now);
    }

    /** Whether {@link #where} names only columns that the headcount has too. */
    boolean isCounted() {
        return (q + concern + pool).isEmpty();
    }

    public boolean narrows() {
        return !(q + fleet + account + phase + concern + pool).isEmpty();
    }

    public String toPhase(String other) {
        return new FleetQuery(q, fleet, account, other, concern, pool, 1).href();
    }

    public String toPage(int other) {
        return new FleetQuery(q, fleet, account, phase, concern, pool, other).href();
    }

    private String href() {
        String query = Stream.of(
                        Map.entry("q", q),
                        Map.entry("fleet", fleet),
                        Map.entry("account", account),
                        Map.entry("phase", phase),
                        Map.entry("concern", concern),
                        Map.entry("pool", pool),
                        Map.entry("page", page == 1 ? "" : String.valueOf(page)))
                .filter(parameter -> !parameter.getValue().isEmpty())
                .map(parameter -> parameter.getKey() + "=" + URLEncoder.encode(parameter.getValue(), UTF_8))
                .collect(joining("&"));
        return query.isEmpty() ? "/" : "/?" + query;
    }
}
