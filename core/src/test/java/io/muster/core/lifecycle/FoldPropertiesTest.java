package io.muster.core.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.Samples;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.Statuses;
import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Diagnosis;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Activity;
import io.muster.core.event.Decision;
import io.muster.core.event.DeleteReason;
import io.muster.core.event.Event;
import io.muster.core.event.Fact;
import io.muster.core.event.Failure;
import io.muster.core.event.Hold;
import io.muster.core.event.Instance;
import io.muster.core.event.Launch;
import io.muster.core.event.Outcome;
import io.muster.core.event.Report;
import io.muster.core.event.Wish;
import io.muster.core.json.Json;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Placement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;

/** The fold under events in any order, most of which no sound writer would send at that moment. */
class FoldPropertiesTest {

    private static final List<MachineSpec> SPECS = Stream.of(
                    "", "size: large", "zone: [x, y], labels: {a: b}", "account: other")
            .map(Samples::spec)
            .toList();
    private static final int KINDS = 25;

    /** One event in outline. {@code detail} picks its fields; a stale one names an earlier uid, revision, token or failure. */
    record Move(int kind, int detail, boolean stale) {}

    record Transition(Journal before, Event event, Journal after) {}

    @Provide
    Arbitrary<List<Move>> moves() {
        return Combinators.combine(
                        Arbitraries.integers().between(0, KINDS - 1).withDistribution(RandomDistribution.uniform()),
                        Arbitraries.integers().between(0, 71).withDistribution(RandomDistribution.uniform()),
                        Arbitraries.of(false, false, false, false, true))
                .as(Move::new)
                .list()
                .ofMinSize(60)
                .ofMaxSize(150);
    }

    @Property(tries = 200)
    void anEventThatComesAgainChangesNothing(@ForAll("moves") List<Move> moves) {
        List<Transition> life = play(moves);
        Journal last = life.get(life.size() - 1).after();

        for (Transition each : life) {
            assertThat(each.after().read(each.event(), life.size())).isEqualTo(each.after());
            assertThat(last.read(each.event(), life.size())).isEqualTo(last);
        }
    }

    @Property(tries = 50)
    void aStoredJournalAndAStoredEventFoldLikeThoseInMemory(@ForAll("moves") List<Move> moves) {
        List<Transition> life = play(moves);

        for (int offset = 0; offset < life.size(); offset++) {
            Transition each = life.get(offset);
            Journal stored = Json.read(Json.write(each.before()), Journal.class);
            assertThat(stored.read(Json.read(Json.write(each.event()), Event.class), offset))
                    .isEqualTo(each.after());
        }
    }

    @Property(tries = 300)
    void anAttemptEndsOnlyByBeingClosedAndAnUnknownOneOnlyByProof(@ForAll("moves") List<Move> moves) {
        for (Transition each : play(moves)) {
            Attempt before = each.before().machine() == null
                    ? null
                    : each.before().machine().attempt();
            Attempt after = before == null ? null : each.after().machine().attempt();
            Fact fact = each.event().fact();
            if (before != null && (after == null || !after.token().equals(before.token()))) {
                assertThat(fact).isInstanceOf(Report.AttemptClosed.class);
            }
            if (before != null
                    && before.stage() == Stage.UNKNOWN
                    && (after == null || after.stage() != Stage.UNKNOWN)) {
                assertThat(fact instanceof Report.InstanceCreated
                                || fact.equals(new Report.AttemptClosed(before.token(), Report.Closure.NO_TRACE)))
                        .as("%s is proof", fact)
                        .isTrue();
            }
            if (before != null
                    && before.stage() == Stage.CONDEMNED
                    && after != null
                    && after.token().equals(before.token())) {
                assertThat(after.stage()).isEqualTo(Stage.CONDEMNED);
            }
        }
    }

    @Property(tries = 500)
    void onlyAWishGivesAWarrantForWhatHasBeenProvisioned(@ForAll("moves") List<Move> moves) {
        for (Transition each : play(moves)) {
            Machine before = each.before().machine();
            if (before != null && before.isIn(stage -> stage.isInService() || stage == Stage.LOST)) {
                assertThat(Warrant.forAttemptOf(before)).isEmpty();
                Warrant.forAttemptOf(each.after().machine())
                        .filter(any -> each.after()
                                .machine()
                                .attempt()
                                .token()
                                .equals(before.attempt().token()))
                        .ifPresent(any -> assertThat(each.event().fact()).isInstanceOf(Wish.class));
            }
        }
    }

    @Property(tries = 300)
    void aDestroyIsIrreversibleForItsUidAndVersionsOnlyGrow(@ForAll("moves") List<Move> moves) {
        Set<String> doomed = new HashSet<>();
        for (Transition each : play(moves)) {
            Order order = each.after().machine().order();
            assertThat(order.destroy() || !doomed.contains(order.uid())).isTrue();
            assertThat(each.after().version())
                    .isGreaterThanOrEqualTo(each.before().version());
            if (order.destroy()) {
                doomed.add(order.uid());
            }
        }
    }

    @Property(tries = 300)
    void everyStateHasAStatusAndRestsOrHasANextStep(@ForAll("moves") List<Move> moves) {
        for (Transition each : play(moves)) {
            MachineStatus status = Statuses.of(each.after(), each.event().at()).orElseThrow();
            assertThat(status.phase().isAtRest() || status.next() != null)
                    .as("%s", status)
                    .isTrue();
        }
    }

    private static List<Transition> play(List<Move> moves) {
        List<Transition> life = new ArrayList<>();
        Journal journal = Journal.empty("web");
        for (Move move :
                Stream.concat(Stream.of(new Move(0, 0, false)), moves.stream()).toList()) {
            Machine machine = journal.machine();
            boolean newUid = machine == null || move.kind() == 0;
            String uid = newUid ? "uid-" + life.size() : (move.stale() ? machine.latestOrder() : machine.order()).uid();
            Fact fact = newUid ? firstRequest(machine, move) : fact(machine, move, life.size());
            Event event = journal.write(uid, fact, Samples.START.plusSeconds(life.size()))
                    .unread()
                    .get(0);
            life.add(new Transition(journal, event, journal.read(event, life.size())));
            journal = life.get(life.size() - 1).after();
        }
        return life;
    }

    private static Fact firstRequest(Machine machine, Move move) {
        String replaces =
                machine != null && move.detail() % 3 == 0 ? machine.order().uid() : null;
        return new Wish.ProvisionRequested(
                1, Samples.CAUSE, "installation", "shop", pick(SPECS, move), replaces, null, false, null);
    }

    private static Fact fact(Machine machine, Move move, int offset) {
        int revision = machine.order().revision() - (move.stale() ? 1 : 0);
        String token = machine.attempt() == null ? null : machine.attempt().token();
        String named = token == null || move.stale() ? "token-0" : token;
        long failure = machine.trouble() == null || move.stale()
                ? 0
                : machine.trouble().id();
        Placement placement = pick(machine.candidates(), move);
        Diagnosis diagnosis = Samples.diagnosis(pick(List.of(Category.values()), move));
        Failure failed = new Failure(
                pick(List.of(Activity.values()), move),
                CloudError.of(Operation.CREATE, 500, null, "No"),
                List.of(Outcome.values()).get(move.detail() / Activity.values().length % 3),
                placement,
                Map.of());
        Hold hold = Hold.quota("lab", "cores");
        return switch (move.kind()) {
            case 1 ->
                new Wish.ProvisionRequested(revision + 1, Samples.CAUSE, "installation", "shop", pick(SPECS, move));
            case 2 ->
                move.detail() % 3 == 0
                        ? new Wish.DestroyRequested(revision + 1, Samples.CAUSE)
                        : new Wish.RetryRequested(revision + 1, Samples.CAUSE);
            case 3, 4 ->
                new Report.AttemptStarted(
                        revision,
                        "token-" + offset,
                        new Launch("project", placement, null, Map.of(), Map.of()),
                        Samples.PATIENCE);
            case 5 -> new Report.InstanceCreated(named, Instance.of("i-1"), move.detail() % 2 == 0);
            case 6 -> new Report.ProvisionSucceeded(named, Instance.of("i-1"));
            case 7 -> new Report.ProvisionHeld(revision, failed, diagnosis, hold, Duration.ofSeconds(10));
            case 8 -> new Report.ProvisionResumed(revision, placement);
            case 9, 10 -> new Report.AttemptClosed(named, pick(List.of(Report.Closure.values()), move));
            case 11 -> new Report.DriftObserved(named, Instance.of("i-1"), List.of(), Map.of());
            case 12 -> new Report.MachineDestroyed();
            case 13 -> new Decision.RetryScheduled(failure, diagnosis, Samples.START, placement, null);
            case 14 -> new Decision.ProvisionSuspended(failure, diagnosis, hold, Duration.ofSeconds(10));
            case 15 -> new Decision.ProvisionAbandoned(failure, diagnosis);
            case 16 -> new Decision.ProvisionSkipped(failure, diagnosis);
            case 17 -> new Report.InstanceFound(named, Instance.of("i-1"), List.of());
            case 18 -> new Report.ReacquireStarted(revision, named);
            case 19 -> new Report.DeleteStarted(named, null, pick(List.of(DeleteReason.values()), move), false);
            default -> new Report.ProvisionFailed(revision, token, failed);
        };
    }

    private static <T> T pick(List<T> choices, Move move) {
        return choices.get(move.detail() % choices.size());
    }
}
