package io.muster.simulation.scripted;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.tuple;

import io.muster.core.access.AccessFile;
import io.muster.core.api.AuditEntry;
import io.muster.core.api.PoolStatus;
import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.muster.core.api.Reply;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Operation;
import io.muster.core.json.Json;
import io.muster.core.lifecycle.Phase;
import io.muster.simulation.clouds.Call;
import java.util.List;
import java.util.Set;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TeamsTest {
    private static final AccessFile TEAMS = AccessFile.parse("""
            teams:
              ci: {members: [ci], fleets: [ci, "ci-*"], accounts: [lab], maxMachines: 5, maxPriority: 0}
              shop: {members: [shop], fleets: [shop]}
            """.getBytes(UTF_8));

    private final Scenario muster = new Scenario();

    private void as(String caller) {
        muster.rights = TEAMS.rightsOf(caller, Set.of());
    }

    private static Problem refusal(ThrowingCallable request) {
        return catchThrowableOfType(ProblemException.class, request).problem();
    }

    private Reply applyPool(String fleet, int count) {
        return muster.ask("fleet: %s, pools: [{name: web, account: lab, image: base, size: small, count: %d}]"
                .formatted(fleet, count));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "destroy: db",
                "retry: db",
                "stop: db",
                "forget: db",
                "ready: db",
                "extend: db, by: 1h",
                "destroyVolume: db/data",
                "destroy: db, uid: other",
                "scale: web, count: 0",
                "rollout: web, action: undo",
                "claim: web",
                "destroyPool: web",
                "destroy: web-1"
            })
    void anotherTeamsNameIsAnsweredAsIfItDidNotExist(String request) {
        as("ci");
        Problem whileAbsent = refusal(() -> muster.ask(request));
        as("shop");
        muster.apply("fleet: shop, name: db, protect: true");
        applyPool("shop", 1);
        muster.runSeconds(30);
        int events = muster.log.size();

        as("ci");

        assertThat(refusal(() -> muster.ask(request))).isEqualTo(whileAbsent).returns(404, Problem::status);
        muster.runSeconds(30);
        assertThat(muster.log).hasSize(events);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "fleet: shop, name: a | `fleets`",
                "name: a | `fleets`",
                "fleet: cider, name: a | `fleets`",
                "fleet: ci, name: a, priority: 1 | `maxPriority`",
                "fleet: ci-1, name: a, count: 6 | `maxMachines`"
            })
    void aWriteBeyondALimitNamesItAndChangesNothing(String entry, String limit) {
        as("ci");

        Problem problem = refusal(() -> muster.apply(entry));

        assertThat(problem.status()).isEqualTo(403);
        assertThat(problem.detail()).contains(limit);
        muster.runSeconds(30);
        assertThat(muster.cloud.everMade()).isEmpty();
    }

    @Test
    void aTakenNameTellsNothingMoreAndIsFreeOnceItsMachineHasGone() {
        as("shop");
        muster.apply("fleet: shop, name: db");
        muster.await("db", Phase.PROVISIONED);
        muster.destroy("db");

        as("ci");
        assertThat(refusal(() -> muster.apply("fleet: ci, name: db")).detail())
                .contains("is taken")
                .doesNotContain("shop");
        muster.await("db", Phase.DESTROYED);
        muster.apply("fleet: ci, name: db");

        assertThat(muster.status("db").fleet()).isEqualTo("ci");
    }

    @Test
    void aPoolCountsWithItsSurgeAndAClaimAsOneMore() {
        as("ci");
        assertThat(refusal(() -> applyPool("ci", 5)).detail()).contains("would have 6 machines");
        applyPool("ci", 3);
        muster.awaitPool(PoolStatus.State.STEADY);

        muster.ask("claim: web");

        assertThat(refusal(() -> muster.ask("claim: web")).detail()).contains("would have 6 machines");
        assertThat(refusal(() -> muster.ask("scale: web, count: 4")).status()).isEqualTo(403);
        muster.runSeconds(60);
        assertThat(muster.cloud.instances()).hasSize(4);
    }

    @Test
    void aTeamThatIsOverItsLimitMayStillChangeAndDestroyAndThenHasRoomAgain() {
        muster.apply("fleet: ci, name: a, count: 6");
        as("ci");

        muster.apply("fleet: ci, name: a, count: 6, labels: {x: y}");
        muster.destroy("a-1");
        muster.destroy("a-2");
        assertThat(refusal(() -> muster.apply("fleet: ci, name: b")).status()).isEqualTo(403);
        muster.runSeconds(120);
        muster.rebuildAll();
        muster.apply("fleet: ci, name: b");

        assertThat(refusal(() -> muster.apply("fleet: ci, name: c")).status()).isEqualTo(403);
    }

    @Test
    void oneTeamsRequestIdNeverAnswersAnothersEvenAfterARebuild() {
        muster.requestId = "job-1";
        as("shop");
        muster.apply("fleet: shop, name: db");
        muster.rebuildAll();

        as("ci");
        muster.apply("fleet: ci, name: runner");

        muster.await("runner", Phase.PROVISIONED);
        assertThat(refusal(() -> muster.apply("fleet: ci, name: other")).status())
                .isEqualTo(422);
    }

    @Test
    void aWriteIsAuditedOnceForEachOfItsFleets() {
        muster.applyFile("""
                {fleet: ci, name: a, account: lab, image: base, size: small}
                ---
                {fleet: shop, name: b, account: lab, image: base, size: small}
                """);
        muster.pause(true);

        assertThat(muster.services.requestTables.audit)
                .extracting(AuditEntry::action, AuditEntry::fleet, AuditEntry::names)
                .containsExactly(
                        tuple("apply", "ci", List.of("a")),
                        tuple("apply", "shop", List.of("b")),
                        tuple("pause", null, List.of("lab")));
    }

    @Test
    void aMistypedAccountIsAnsweredWithTheTeamsOwnOnly() {
        muster.rights = AccessFile.parse("teams: {ci: {members: [ci], fleets: [ci], accounts: [prod]}}".getBytes(UTF_8))
                .rightsOf("ci", Set.of());

        assertThatThrownBy(() -> muster.apply("fleet: ci, name: a, account: lap"))
                .hasMessageEndingWith("unknown account `lap`");
        as("ci");
        assertThatThrownBy(() -> muster.apply("fleet: ci, name: a, account: lap"))
                .hasMessageEndingWith("did you mean `lab`?");
    }

    @Test
    void aMachineThatJoinsAHoldShowsNothingOfTheOneThatAsked() {
        muster.cloud.troubles.refuse(
                Call.CREATE,
                new CloudError(
                        Operation.CREATE,
                        403,
                        null,
                        "Quota exceeded for cores: Requested 1, but already used 0 of 0 cores",
                        List.of(new CloudError.Detail(null, "shop-db is 7d3c1f0e-52a4-4b0c-9a77-0c1de2f3a4b5")),
                        null,
                        "req-1"));
        as("shop");
        muster.apply("fleet: shop, name: shop-db");
        muster.await("shop-db", Phase.SUSPENDED);
        as("ci");
        muster.apply("fleet: ci, name: runner");
        muster.await("runner", Phase.SUSPENDED);

        assertThat(Json.write(muster.status("shop-db").error())).contains("shop-db", "7d3c1f0e", "req-1");
        assertThat(Json.write(muster.status("runner")))
                .contains("Quota exceeded for cores")
                .doesNotContain("shop-db", "7d3c1f0e", "req-1");
    }
}
