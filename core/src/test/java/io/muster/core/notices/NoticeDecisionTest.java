package io.muster.core.notices;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.core.api.ErrorStatus;
import io.muster.core.diagnosis.Category;
import io.muster.core.json.Json;
import io.muster.core.notices.Notice.State;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class NoticeDecisionTest {
    private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");
    private static final String HOLD = "lab/quota/cores";

    private final List<Notice> sent = new ArrayList<>();
    private NoticeRule rule = rule("when: held");
    private String stored = "[]";
    private Instant now = START;
    private int room = 1000;

    private static NoticeRule rule(String keys) {
        return NotifyFileTest.rules("{" + keys + ", webhook: 'HOOK'}").get(0);
    }

    private static TroubleGroup group(
            TroubleKind kind, String id, @Nullable String fleet, int machines, Instant since, String message) {
        ErrorStatus error = new ErrorStatus(
                Category.QUOTA, 403, null, message, List.of(), null, null, "a.rule", "Ask for more.", false, null);
        return new TroubleGroup(
                kind, id, fleet, "lab", machines, List.of(fleet + "-1"), since, "Out of quota for cores", error);
    }

    private static TroubleGroup held(String fleet, int machines) {
        return group(TroubleKind.HELD, HOLD, fleet, machines, START, "Quota exceeded for " + fleet);
    }

    private void look(int seconds, TroubleGroup... groups) {
        look(seconds, new Troubles(List.of(groups), Set.of(), Set.of()));
    }

    /** Once a second. All that is remembered goes through JSON each time, as it does through the database. */
    private void look(int seconds, Troubles troubles) {
        for (int i = 0; i < seconds; i++) {
            NoticeDecision decision =
                    NoticeDecision.of(rule, List.of(Json.read(stored, Episode[].class)), troubles, now, room);
            stored = Json.write(decision.episodes());
            sent.addAll(decision.notices());
            now = now.plusSeconds(1);
        }
    }

    @Test
    void aHoldThatFillsFlickersAndDrainsSendsOnePair() {
        IntStream.of(3, 120, 300, 420).forEach(machines -> look(2, held("shop", machines)));
        for (int probe = 0; probe < 5; probe++) {
            look(30, held("shop", 500));
            look(9);
        }
        IntStream.of(400, 90, 1).forEach(machines -> look(20, held("shop", machines)));
        look(60);

        assertThat(sent)
                .extracting(Notice::state, Notice::machines, Notice::trouble)
                .containsExactly(tuple(State.FIRING, 500, HOLD), tuple(State.RESOLVED, 500, HOLD));
        assertThat(sent)
                .extracting(Notice::text)
                .containsExactly(
                        "500 machines of account `lab` have been held for 11s: `Out of quota for cores`. Affected: `shop-1` and 499 more. The error: `Quota exceeded for shop`",
                        "Resolved after 4m: the hold of 500 machines of account `lab`, `Out of quota for cores`.");
        assertThat(stored).isEqualTo("[]");
    }

    @Test
    void aHoldThatNeverStopsGrowingIsToldAllTheSame() {
        IntStream.rangeClosed(1, 40).forEach(machines -> look(1, held("shop", machines)));

        assertThat(sent).extracting(Notice::machines).containsExactly(31);
    }

    @Test
    void aTroubleThatEndsBeforeItsTimeSendsNothing() {
        rule = rule("when: held, for: 1m");

        look(59, held("shop", 1));
        look(60);

        assertThat(sent).isEmpty();
        assertThat(stored).isEqualTo("[]");
    }

    @Test
    void aHoldKeepsItsAgeThoughItsMachinesComeAndGo() {
        rule = rule("when: held, for: 1m");

        IntStream.range(0, 6).forEach(turn -> look(10, group(TroubleKind.HELD, HOLD, "ci", 1, now, "Full")));
        assertThat(sent).isEmpty();
        look(1, group(TroubleKind.HELD, HOLD, "ci", 1, now, "Full"));

        assertThat(sent).extracting(Notice::since).containsExactly(START);
    }

    @Test
    void aTroubleThatComesBackLaterIsANewOne() {
        for (int turn = 0; turn < 2; turn++) {
            look(5, held("shop", 1));
            look(11);
        }

        assertThat(sent)
                .extracting(Notice::state)
                .containsExactly(State.FIRING, State.RESOLVED, State.FIRING, State.RESOLVED);
    }

    @Test
    void nothingIsResolvedOnAnAnswerThatMayLackIt() {
        look(5, held("shop", 1));

        look(60, new Troubles(List.of(), Set.of(HOLD), Set.of()));
        look(60, new Troubles(List.of(), Set.of(), Set.of(TroubleKind.HELD)));
        now = now.plusSeconds(3600);
        look(1);
        look(5, held("shop", 1));

        assertThat(sent).extracting(Notice::state).containsExactly(State.FIRING);
    }

    @Test
    void aRuleTellsOfItsOwnFleetsAndKindOnly() {
        rule = rule("when: held, fleets: ['ci-*']");
        TroubleGroup failed = group(TroubleKind.FAILED, "lab/failed/x", "ci-a", 9, START, "No image");

        look(5, held("shop", 100), held("ci-a", 2), held("ci-b", 3), failed);
        look(11, held("shop", 100), failed);

        assertThat(sent)
                .extracting(Notice::state, Notice::machines)
                .containsExactly(tuple(State.FIRING, 5), tuple(State.RESOLVED, 5));
        assertThat(sent.get(0).names()).containsExactly("ci-a-1", "ci-b-1");
        assertThat(Json.write(sent)).doesNotContain("shop");
    }

    @Test
    void aFailingAccountIsToldToARuleWithFleetsOnlyIfTheyHaveMachinesInIt() {
        TroubleGroup account = group(TroubleKind.ACCOUNT_FAILING, "lab/failing", null, 0, START, "Wrong password");
        for (String fleets : List.of("'*'", "shop", "ci")) {
            rule = rule("when: account-failing, fleets: " + fleets);
            stored = "[]";
            look(5, account, account.ofFleet("shop", 4), account.ofFleet("web", 3));
        }

        assertThat(sent).extracting(Notice::machines).containsExactly(7, 4);
    }

    @Test
    void aFullQueuePutsNoticesOffAndLosesNone() {
        room = 0;
        look(10, held("shop", 1));
        assertThat(sent).isEmpty();
        room = 1;
        look(1, held("shop", 1));
        room = 0;
        look(60);
        assertThat(sent).hasSize(1);
        room = 1;
        look(1);

        assertThat(sent).extracting(Notice::state).containsExactly(State.FIRING, State.RESOLVED);
    }

    @Test
    void onlySoManyTroublesAreRemembered() {
        look(
                1,
                IntStream.range(0, 2500)
                        .mapToObj(n -> group(TroubleKind.HELD, "hold-" + n, "shop", 1, START, "Full"))
                        .toArray(TroubleGroup[]::new));

        assertThat(Json.read(stored, Episode[].class)).hasSize(NoticeDecision.MOST_EPISODES);
    }

    @Test
    void theCloudsTextCannotMentionLinkOrFormatAndTheErrorHasItWhole() {
        String message =
                "` <!channel> @here &lt; [x](https://bad.example) *a* ~b~ ||c||\n# d " + "e".repeat(1500) + "\\";

        look(5, group(TroubleKind.HELD, HOLD, "shop", 1, START, message));

        JsonNode body = Json.MAPPER.valueToTree(sent.get(0));
        assertThat(body.path("text").asText())
                .matches("1 machine of account `lab` has been held .* The error: `[^`]+`")
                .doesNotContain("<", ">", "@", "&", "[", "*", "~", "|", "://", "\n")
                .hasSizeLessThan(700);
        assertThat(body.at("/error/message").asText()).isEqualTo(message);
        assertThat(List.of(body.path("kind").asText(), body.path("state").asText()))
                .containsExactly("held", "firing");
    }

    @Test
    void aFiringNoticeCanLinkToTheConsole() {
        look(5, held("shop", 1));

        assertThat(List.of("https://m.example", "https://m.example/", "https://m.example/console/"))
                .allMatch(url -> sent.get(0).linkedTo(url).text().endsWith("` https://m.example/console/attention"));
    }
}
