package io.muster.core.plan;

import static io.muster.core.Samples.entry;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.Samples;
import io.muster.core.Story;
import io.muster.core.api.Plan;
import io.muster.core.api.Plan.Action;
import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Operation;
import io.muster.core.diagnosis.Rulebook;
import io.muster.core.event.Activity;
import io.muster.core.event.Decision;
import io.muster.core.event.Failure;
import io.muster.core.event.Hold;
import io.muster.core.event.Outcome;
import io.muster.core.event.Report;
import io.muster.core.json.Json;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Phase;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Placement;
import io.muster.core.spec.Request;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the log alone decides. The adapters' tests have whole plans against the simulator. */
class PlannerTest {
    private static final CloudError REFUSAL = CloudError.of(Operation.CREATE, 403, null, "The cloud says no");

    private final Map<String, Journal> journals = new HashMap<>();
    private final Set<String> paused = new HashSet<>();
    private final TreeSet<String> replace = new TreeSet<>();
    private Map<String, Long> headroom = Map.of();
    private List<Question> questions = List.of();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            zone: az1                  | KEEP     |
            zone: az1, labels: {a: b}  | UPDATE   | labels
            zone: [az2, az1]           | UPDATE   | zone
            zone: az1, protect: true   | UPDATE   | protect
            zone: az2                  | OUTDATED | zone
            zone: az1, userData: x     | OUTDATED | userData
            zone: az1, account: other  | OUTDATED | account
            """)
    void aRunningMachineFollowsWhatItCan(String keys, Action action, String change) {
        know(running("zone: az1"));

        assertThat(web(keys))
                .returns(action, Plan.Entry::action)
                .returns(Stream.ofNullable(change).toList(), Plan.Entry::changes)
                .returns("lab", Plan.Entry::account);
    }

    @Test
    void aDestroyedNameIsFree() {
        know(new Story("").destroy().add(new Report.MachineDestroyed()));

        assertThat(web("")).returns(Action.CREATE, Plan.Entry::action).returns(null, Plan.Entry::phase);
    }

    @Test
    void aFailedMachineStartsAgainOnlyWithAnotherSpec() {
        Story story = new Story("").refused(REFUSAL);
        know(story.add(story.abandonment()));

        assertThat(web("").action()).isEqualTo(Action.FAIL);
        assertThat(web("").error().advice()).contains("muster retry");
        assertThat(web("size: medium").action()).isEqualTo(Action.CREATE);
    }

    @Test
    void whatApplyWouldRefuseIsToldWithTheRestOfThePlan() {
        know(running("protect: true"));
        Plan claimed = plan("{fleet: blog, machines: [%s, %s]}".formatted(entry("web", ""), entry("db", "")));
        replace.add("web");

        assertThat(claimed.applicable()).isFalse();
        assertThat(claimed.machines()).extracting(Plan.Entry::action).containsExactly(Action.REFUSE, Action.CREATE);
        assertThat(claimed.machines().get(0).refusal()).contains("belongs to fleet `shop`");
        assertThat(web("").refusal()).contains("is protected");
    }

    @Test
    void onlyLivingMachinesOfTheFilesFleetAreUnlisted() {
        String file = "{fleet: shop, machines: [" + entry("db", "") + "]}";
        know(running(""));
        assertThat(plan(file).unlisted())
                .containsExactly(new Plan.Unlisted("web", "shop", "lab", Phase.PROVISIONED, false, null, List.of()));
        assertThat(plan(file.replace("shop", "blog")).unlisted()).isEmpty();

        know(running("").destroy());
        assertThat(plan(file).unlisted()).isEmpty();
    }

    @Test
    void aPauseStopsCreatesAndReplacesButNotWhatRuns() {
        know(running(""));
        paused.add("lab");

        assertThat(db("")).returns(Action.WAIT, Plan.Entry::action).returns("lab/paused", Plan.Entry::hold);
        assertThat(db("account: other").action()).isEqualTo(Action.CREATE);
        assertThat(web("").action()).isEqualTo(Action.KEEP);
        replace.add("web");
        assertThat(web("")).returns(Action.REPLACE, Plan.Entry::action).returns(Action.WAIT, Plan.Entry::successor);
    }

    @Test
    void aQuotaHoldStopsOnlyDemandsAsLargeUnlessTheCloudGivesFigures() {
        know(suspended("size: medium", Category.QUOTA, Hold.quota("lab", "cores")));

        assertThat(db("size: medium"))
                .returns(Action.WAIT, Plan.Entry::action)
                .returns("lab/quota/cores", Plan.Entry::hold);
        assertThat(db("size: [medium, small]"))
                .returns(Action.CREATE, Plan.Entry::action)
                .returns("small", Plan.Entry::size);
        headroom = Map.of("cores", 2L);
        assertThat(db("size: medium").action()).isEqualTo(Action.CREATE);
    }

    @Test
    void coresAndMemoryTellCapacityHoldsApartOnlyWhereNoSizeIsNamed() {
        MachineSpec large = Samples.spec("size: {cores: 64}");
        MachineSpec small = Samples.spec("size: {cores: 2}");
        Placement unnamed = new Placement(null, "az1", null);
        Placement named = new Placement("huge", "az1", null);

        assertThat(Hold.capacity(large, unnamed)).isNotEqualTo(Hold.capacity(small, unnamed));
        assertThat(Hold.capacity(large, named)).isEqualTo(Hold.capacity(small, named));
    }

    @Test
    void aCapacityHoldSendsAMachineToItsNextPlace() {
        Hold hold = Hold.capacity(Samples.spec(""), new Placement("small", "az1", null));
        know(suspended("zone: az1", Category.CAPACITY, hold));

        assertThat(db("zone: az1").hold()).isEqualTo(hold.id());
        assertThat(db("zone: [az1, az2]"))
                .returns(Action.CREATE, Plan.Entry::action)
                .returns("az2", Plan.Entry::zone);
    }

    @Test
    void aDeniedCreateStopsOnlyItsOwnMachine() {
        know(suspended("", Category.PERMISSION, Hold.machine("lab", "web")));

        assertThat(web("").hold()).isEqualTo("lab/machine/web");
        assertThat(db("").action()).isEqualTo(Action.CREATE);
    }

    @Test
    void anAccountInACredentialsHoldIsNotAsked() {
        know(suspended("", Category.CREDENTIALS, Hold.credentials("lab")));

        assertThat(db("")).returns(Action.WAIT, Plan.Entry::action).returns("lab/credentials", Plan.Entry::hold);
        assertThat(questions).isEmpty();
    }

    @Test
    void anAccountThatNobodyAnswersForIsAWarningOnItsMachinesOnly() {
        Planner planner =
                planner("{fleet: shop, machines: [%s, %s]}".formatted(entry("a", ""), entry("b", "account: other")));

        Plan plan =
                planner.plan(Map.of("lab", answer(planner.questions(() -> "id").get(0))));

        assertThat(plan.machines()).extracting(Plan.Entry::action).containsOnly(Action.CREATE);
        assertThat(plan.machines().get(0).warnings()).isEmpty();
        assertThat(plan.machines().get(1).warnings().get(0).message())
                .contains("No provisioner answers for account other");
    }

    @Test
    void aQuestionGrowsWithPlacementsAndCarriesNoUserData() {
        plan("{fleet: shop, machines: [%s, %s]}"
                .formatted(
                        entry("a", "count: 5000, zone: [az1, az2], spread: true, userData: one"),
                        entry("b", "count: 5000, zone: az2, userData: two, labels: {team: db}")));

        assertThat(questions)
                .singleElement()
                .satisfies(question -> assertThat(question.lookups()).hasSize(2));
        assertThat(Json.write(questions)).doesNotContain("userData", "team");
    }

    private Plan.Entry web(String keys) {
        return plan("{fleet: shop, machines: [" + entry("web", keys) + "]}")
                .machines()
                .get(0);
    }

    private Plan.Entry db(String keys) {
        return plan("{fleet: shop, machines: [" + entry("db", keys) + "]}")
                .machines()
                .get(0);
    }

    private Plan plan(String file) {
        Planner planner = planner(file);
        questions = planner.questions(() -> "id");
        return planner.plan(questions.stream().collect(Collectors.toMap(Question::account, this::answer)));
    }

    private Planner planner(String file) {
        List<Request.Wanted> wanted = Samples.fleet(file);
        return new Planner(
                new Request.Apply(wanted, replace),
                new Planner.Situation(journals, Set.of(wanted.get(0).fleet()), paused),
                new Rulebook(),
                Samples.START);
    }

    /** A cloud that has everything, and whose instances all run. */
    private Answer answer(Question question) {
        return new Answer(
                question.id(),
                true,
                null,
                IntStream.range(0, question.lookups().size())
                        .mapToObj(index -> new Answer.Result(
                                index,
                                null,
                                "image-id",
                                demand(question.lookups().get(index).placement()),
                                List.of(),
                                List.of()))
                        .toList(),
                headroom,
                question.running().stream()
                        .collect(Collectors.toMap(name -> name, name -> new Answer.Check("token-1", null, List.of()))));
    }

    private void know(Story story) {
        journals.put("web", story.journal);
    }

    private static Map<String, Long> demand(Placement placement) {
        return Map.of("cores", placement.size().equals("small") ? 1L : 2L);
    }

    private static Story running(String keys) {
        return new Story(keys).start().created().succeed();
    }

    private static Story suspended(String keys, Category category, Hold hold) {
        Story story = new Story(keys).start();
        Placement placement = story.machine().attempt().placement();
        story.add(new Report.ProvisionFailed(
                        1,
                        story.token(),
                        new Failure(Activity.CREATE, REFUSAL, Outcome.NONE, placement, demand(placement))))
                .close(Report.Closure.REFUSED);
        return story.add(new Decision.ProvisionSuspended(
                story.machine().trouble().id(), Samples.diagnosis(category), hold, Duration.ofSeconds(10)));
    }
}
