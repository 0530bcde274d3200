package io.muster.core.plan;

import static io.muster.core.Samples.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.muster.core.Samples;
import io.muster.core.api.Plan;
import io.muster.core.api.PoolPlan;
import io.muster.core.api.PoolPlan.Action;
import io.muster.core.diagnosis.Category;
import io.muster.core.event.Warning;
import io.muster.core.json.Json;
import io.muster.core.spec.FleetEntries;
import io.muster.core.spec.PoolNames;
import io.muster.core.spec.Request;
import io.muster.core.spec.RolloutAction;
import io.muster.core.wishes.MemberWishes;
import io.muster.core.wishes.PoolWishes;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The pools' part of a plan. The pool {@code web} of fleet {@code shop} has small members in account {@code lab}. */
class PoolPlanTest {
    private static final String ONLY_DB = "{fleet: shop, machines: [" + entry("db", "") + "]}";

    private final PlanSite site = new PlanSite();

    @Test
    void aNewPoolAddsItsCount() {
        site.freeCores.put("lab", 3L);
        Plan plan = site.plan(file("count: 3"));

        assertThat(plan.applicable()).isTrue();
        assertThat(plan.machines()).isEmpty();
        assertThat(plan.shortfalls()).isEmpty();
        assertThat(Json.write(plan.pools().get(0))).isEqualToIgnoringWhitespace("""
                {"name": "web", "fleet": "shop", "action": "create", "outcome": "create", "countBefore": null, "count": 3,
                 "differences": [], "adds": 3, "removes": 0, "replaces": 0, "updates": 0, "takesIn": [], "surge": 0,
                 "surgeFits": null, "accounts": {"lab": 3}, "volumes": [], "warnings": [], "error": null, "hold": null,
                 "refusal": null}""");
    }

    @Test
    void theFilesMachinesTakeTheirRoomFirst() {
        site.freeCores.put("lab", 3L);
        Plan plan = site.plan(file("count: 3") + "\n---\n" + ONLY_DB);

        assertThat(plan.machines().get(0).action()).isEqualTo(Plan.Action.CREATE);
        assertThat(plan.pools().get(0))
                .returns(Plan.Action.WAIT, PoolPlan::outcome)
                .returns(Category.QUOTA, pool -> pool.error().category())
                .returns(Map.of("lab", 2), PoolPlan::accounts);
        assertThat(plan.shortfalls()).containsExactly(new Plan.Shortfall("lab", "cores", 4, 3));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            count: 4                   | KEEP   | 4 | 0 0 0 0 |
            count: null                | KEEP   | 4 | 0 0 0 0 |
            count: 6                   | UPDATE | 6 | 2 0 0 0 |
            count: 0                   | UPDATE | 0 | 0 4 0 0 |
            maxAge: 30d                | UPDATE | 4 | 0 0 0 0 | maxAge
            labels: {a: b}             | UPDATE | 4 | 0 0 0 4 | labels
            size: [medium, small]      | UPDATE | 4 | 0 0 0 4 | size
            overflow: {account: other} | UPDATE | 4 | 0 0 0 0 | overflow
            image: next                | ROLL   | 4 | 0 0 4 0 | image
            userData: x, count: 3      | ROLL   | 3 | 0 1 3 0 | userData
            account: other, count: 5   | ROLL   | 5 | 1 0 4 0 | account
            """)
    void aChangeAddsRemovesReplacesOrUpdates(String keys, Action action, int count, String numbers, String key) {
        running("count: 4");
        PoolPlan pool = web(keys);

        assertThat(pool)
                .returns(action, PoolPlan::action)
                .returns(4, PoolPlan::countBefore)
                .returns(count, PoolPlan::count);
        assertThat(pool.adds() + " " + pool.removes() + " " + pool.replaces() + " " + pool.updates())
                .isEqualTo(numbers);
        assertThat(pool.outcome()).isEqualTo(pool.adds() + pool.replaces() == 0 ? null : Plan.Action.CREATE);
        assertThat(pool.differences())
                .map(FleetEntries.Difference::key)
                .isEqualTo(key == null ? List.of() : List.of(key));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 | count: 4                                       | 1 | true  | CREATE |
            0 | count: 4                                       | 1 | false | WAIT   | 1
              | count: 4                                       | 1 |       | CREATE |
            2 | rollout: {maxSurge: 50%}                       | 2 | true  | CREATE |
            4 | rollout: {maxSurge: 9}                         | 4 | true  | CREATE |
            1 | rollout: {maxSurge: 3}                         | 3 | false | CREATE | 2
            0 | rollout: {maxUnavailable: 1}                   | 1 | false | CREATE | 1
            0 | rollout: {maxUnavailable: 10%}                 | 1 | false | WAIT   | 1
            0 | rollout: {maxSurge: 0, maxUnavailable: 1}      | 0 |       | CREATE |
            0 | overflow: {account: other}                     | 1 | false | CREATE | 1
            0 | count: 3                                       | 1 | true  | CREATE |
            1 | count: 5                                       | 1 | false | WAIT   | 1
            5 | size: medium                                   | 1 | true  | CREATE |
            4 | size: medium                                   | 1 | true  | WAIT   | 1
            4 | size: medium, rollout: {maxUnavailable: 1}     | 1 | true  | CREATE |
            3 | size: medium, rollout: {maxUnavailable: 1}     | 1 | true  | WAIT   | 1
            """)
    void aRollOfFourIsHeldAgainstTheQuotaToItsLastMember(
            Long free, String keys, int surge, Boolean fits, Plan.Action outcome, Long lacking) {
        running("count: 4");
        site.freeCores.put("lab", free);
        Plan plan = site.plan(file("image: next, " + keys));

        assertThat(plan.pools().get(0))
                .returns(Action.ROLL, PoolPlan::action)
                .returns(surge, PoolPlan::surge)
                .returns(fits, PoolPlan::surgeFits)
                .returns(outcome, PoolPlan::outcome)
                .returns(outcome == Plan.Action.WAIT, pool -> pool.error() != null);
        assertThat(plan.shortfalls())
                .map(shortfall -> shortfall.needed() - shortfall.free())
                .isEqualTo(lacking == null ? List.of() : List.of(lacking));
    }

    @Test
    void aRollToAnotherAccountFreesNothingThere() {
        running("count: 4");
        site.freeCores.putAll(Map.of("lab", 0L, "other", 3L));
        Plan plan = site.plan(file("account: other"));

        assertThat(plan.pools().get(0)).returns(true, PoolPlan::surgeFits).returns(Plan.Action.WAIT, PoolPlan::outcome);
        assertThat(plan.shortfalls()).containsExactly(new Plan.Shortfall("other", "cores", 4, 3));
    }

    @Test
    void withNoNodeFreeOnlyARollThatDeletesFirstCanReuseItsOwn() {
        running("count: 4");
        site.full.add("lab");
        String noSurge = "rollout: {maxSurge: 0, maxUnavailable: 1}, ";

        assertThat(web("image: next")).returns(false, PoolPlan::surgeFits).returns(Plan.Action.WAIT, PoolPlan::outcome);
        assertThat(web(noSurge + "image: next").outcome()).isEqualTo(Plan.Action.CREATE);
        assertThat(web(noSurge + "size: medium").outcome()).isEqualTo(Plan.Action.WAIT);
    }

    @Test
    void whatOneAccountCannotHoldOverflowsInOrder() {
        String keys = "count: 7, overflow: [{account: other, size: medium}, {account: other}]";
        site.freeCores.putAll(Map.of("lab", 3L, "other", 7L));
        assertThat(web(keys))
                .returns(Map.of("lab", 3, "other", 4), PoolPlan::accounts)
                .returns(Plan.Action.CREATE, PoolPlan::outcome)
                .returns(null, PoolPlan::error);

        site.freeCores.put("other", 4L);
        assertThat(web(keys))
                .returns(Map.of("lab", 3, "other", 2), PoolPlan::accounts)
                .returns(Plan.Action.WAIT, PoolPlan::outcome);
    }

    @Test
    void aLackOfCapacityOverflowsAndAPauseDoesNot() {
        site.full.add("lab");
        assertThat(web("count: 2, overflow: {account: other}").accounts()).isEqualTo(Map.of("other", 2));

        site.paused.add("lab");
        assertThat(web("count: 2, overflow: {account: other}"))
                .returns(Map.of(), PoolPlan::accounts)
                .returns("lab/paused", PoolPlan::hold);
    }

    @Test
    void membersThatAreHeldAlreadyWaitUntilThePoolHasAnOverflow() {
        site.apply(file("count: 2"));
        site.settle("web", story -> story.add(story.refused(PlanSite.REFUSAL).suspension()));
        site.freeCores.put("lab", 0L);

        assertThat(web("")).returns(Action.KEEP, PoolPlan::action).returns(Plan.Action.WAIT, PoolPlan::outcome);
        assertThat(web("overflow: {account: other}"))
                .returns(0, PoolPlan::adds)
                .returns(Plan.Action.CREATE, PoolPlan::outcome);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name: fresh, count: 2
            overflow: {account: other, image: base}
            rollout: {maxSurge: 0, maxUnavailable: 1}
            """)
    void aMissingImageFailsNewMembersAndDoesNotOverflow(String keys) {
        running("count: 2");
        site.freeCores.put("lab", 9L);

        assertThat(web("image: gone, " + keys))
                .returns(Plan.Action.FAIL, PoolPlan::outcome)
                .returns("There is no such image.", pool -> pool.error().message())
                .returns(null, PoolPlan::surgeFits)
                .returns(Map.of(), PoolPlan::accounts)
                .returns(List.of(), PoolPlan::warnings);
    }

    @Test
    void anImageThatAnOverflowEntryLacksIsAWarningUntilItIsNeeded() {
        String keys = "count: 2, overflow: {account: other, image: gone}";
        assertThat(web(keys))
                .returns(Plan.Action.CREATE, PoolPlan::outcome)
                .returns(List.of(new Warning(Plan.UNRESOLVED, "There is no such image.")), PoolPlan::warnings);

        site.freeCores.put("lab", 1L);
        assertThat(web(keys).outcome()).isEqualTo(Plan.Action.FAIL);
    }

    @Test
    void aBrakedPoolStaysSoUnderTheSameSpecAndScalesWithTheLastThatWorked() {
        running("count: 2");
        site.apply(file("account: other"));
        site.settle("web", PlanSite::fail);
        PoolPlan same = web("account: other, count: 3");

        assertThat(same)
                .returns(Plan.Action.FAIL, PoolPlan::outcome)
                .returns(PlanSite.REFUSAL.message(), pool -> pool.error().message())
                .returns(Map.of("lab", 1), PoolPlan::accounts);
        assertThat(same.warnings()).singleElement().asString().contains("muster rollout resume web");
        assertThat(web("")).returns(Action.UPDATE, PoolPlan::action).returns(null, PoolPlan::outcome);
        assertThat(web("image: next"))
                .returns(Plan.Action.CREATE, PoolPlan::outcome)
                .returns(List.of(), PoolPlan::warnings);
    }

    @Test
    void aBrakedPoolThatNeverWorkedAddsNothing() {
        site.apply(file("count: 2"));
        site.settle("web", PlanSite::fail);

        assertThat(web("")).returns(0, PoolPlan::adds).returns(Plan.Action.FAIL, PoolPlan::outcome);
        assertThat(web("").warnings()).map(Warning::kind).containsExactly(PoolPlan.BRAKED);
        assertThat(web("image: next")).returns(2, PoolPlan::adds).returns(Plan.Action.CREATE, PoolPlan::outcome);
    }

    @Test
    void aPauseAndProtectionSayWhatTheyKeep() {
        running("count: 3");
        PoolPlan guarded = web("image: next, count: 1, protect: true");
        site.ask(PoolNames.key("web"), (writer, own) -> new PoolWishes(writer).rollout(own, RolloutAction.PAUSE));

        assertThat(guarded).returns(0, PoolPlan::removes).returns(0, PoolPlan::replaces);
        assertThat(guarded.warnings())
                .map(Warning::message)
                .containsExactly(
                        "`protect` would keep 3 of its members outdated.",
                        "`protect` would keep it at 3, above its `count`.");
        assertThat(web("image: next").warnings())
                .map(Warning::message)
                .containsExactly("It is paused, and rolls only after `muster rollout resume web`.");
    }

    @Test
    void dataGoesWithAMemberAndAKeptVolumeToItsSuccessor() {
        String keys =
                "volumes: [{sizeGb: 5}, {name: data, sizeGb: 9, keep: true}], rollout: {maxSurge: 0, maxUnavailable: 1}, ";
        Plan.VolumeFate deleted = new Plan.VolumeFate(null, 5, Plan.Fate.DELETED);
        Plan.VolumeFate kept = new Plan.VolumeFate("data", 9, Plan.Fate.KEPT);
        running(keys + "count: 2");
        site.apply(file(keys + "count: 3"));
        // The first to be removed has no instance yet, and so no volume.
        site.settle("web", story -> {});

        assertThat(web(keys + "count: 4").volumes()).isEmpty();
        assertThat(web(keys + "count: 1").volumes()).containsExactly(deleted, kept);
        assertThat(web(keys + "image: next").volumes())
                .containsExactly(deleted, new Plan.VolumeFate("data", 9, Plan.Fate.ATTACHED));
        assertThat(site.plan(ONLY_DB, "shop").pools().get(0).volumes()).containsExactly(deleted, kept);
    }

    @Test
    void itTakesInItsFleetsMachinesWhichAPruneThenSpares() {
        site.apply("{fleet: shop, machines: [%s, %s, %s]}"
                .formatted(entry("web", "count: 11"), entry("web-20", "image: old"), entry("db", "")));
        Plan plan = site.plan(file("count: 13"), "shop");

        assertThat(plan.pools().get(0))
                .returns(Action.CREATE, PoolPlan::action)
                .returns(1, PoolPlan::adds)
                .returns(1, PoolPlan::replaces)
                .returns(0, PoolPlan::updates);
        assertThat(plan.pools().get(0).takesIn())
                .hasSize(12)
                .startsWith("web-1", "web-2")
                .endsWith("web-11", "web-20");
        assertThat(plan.unlisted()).map(Plan.Unlisted::name).containsExactly("db");
        assertThat(web("count: 11")).returns(1, PoolPlan::removes).returns(0, PoolPlan::replaces);
    }

    @Test
    void aPoolThatTheFileLacksIsLeftAloneOrPrunedButForAClaimedMachine() {
        running("count: 3");
        site.ask(
                "web-1",
                (writer, member) -> new MemberWishes(writer).claim(member, new Request.Claim("web", Map.of(), null)));
        Plan pruned = site.plan(ONLY_DB, "shop");

        assertThat(List.of(site.plan(ONLY_DB).pools().get(0), pruned.pools().get(0)))
                .extracting(PoolPlan::action, PoolPlan::countBefore, PoolPlan::count, PoolPlan::removes)
                .containsExactly(tuple(Action.UNLISTED, 3, 3, 0), tuple(Action.DESTROY, 3, 0, 2));
        assertThat(pruned.applicable()).isTrue();
        assertThat(pruned.unlisted()).isEmpty();
        assertThat(site.plan(ONLY_DB.replace("shop", "blog"), "blog").pools()).isEmpty();
    }

    @Test
    void aPruneIsRefusedForAProtectedPoolOrMember() {
        running("count: 2");
        Request.Wanted pinned = new Request.Wanted("web-2", "shop", Samples.spec("protect: true"), null);
        site.ask("web-2", (writer, member) -> writer.apply(member, pinned));
        assertRefused(site.plan(ONLY_DB, "shop"), "`web-2` is protected", 2);

        site.apply(file("protect: true"));
        assertRefused(site.plan(ONLY_DB, "shop"), "Pool `web` is protected", 2);
    }

    @Test
    void whatApplyWouldRefuseIsTold() {
        site.apply("{fleet: blog, machines: [" + entry("api-3", "") + "]}");
        running("count: 2");

        assertRefused(site.plan(file("name: api")), "does not exist yet, so it needs a `count`", null);
        assertRefused(site.plan(file("name: api, count: 2")), "needs the name `api-3`", null);
        assertThat(site.plan(file("name: api, count: 1")).applicable()).isTrue();
        assertRefused(site.plan(file("").replace("shop", "blog")), "belongs to fleet `shop`", null);
        assertRefused(site.plan(file("userData: (secret)")), "Give the text itself", 2);
    }

    @Test
    void aSecretThatChangesIsNamedAndNotShown() {
        running("count: 1, userData: hunter2");

        assertThat(web("userData: (secret)").action()).isEqualTo(Action.KEEP);
        assertThat(Json.write(web("userData: hunter3").differences()))
                .isEqualTo("[{\"key\":\"userData\",\"before\":\"(secret)\",\"after\":\"(secret)\"}]");
    }

    private static void assertRefused(Plan plan, String refusal, Integer countBefore) {
        assertThat(plan.applicable()).isFalse();
        assertThat(plan.pools().get(0))
                .returns(Action.REFUSE, PoolPlan::action)
                .returns(countBefore, PoolPlan::countBefore);
        assertThat(plan.pools().get(0).refusal()).contains(refusal);
    }

    private void running(String keys) {
        site.apply(file(keys));
        site.settle("web", PlanSite::run);
    }

    private PoolPlan web(String keys) {
        return site.plan(file(keys)).pools().get(0);
    }

    private static String file(String keys) {
        return "{fleet: shop, pools: [" + entry("web", keys) + "]}";
    }
}
