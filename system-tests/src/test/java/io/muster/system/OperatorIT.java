package io.muster.system;

import static io.muster.system.Stack.fleet;
import static io.muster.system.Stack.items;
import static io.muster.system.Stack.soon;
import static io.muster.system.Stack.texts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.simulator.control.CloudControl;
import io.muster.simulator.openstack.control.OpenStackAct;
import io.muster.simulator.openstack.control.OpenStackLedger;
import io.muster.simulator.openstack.control.OpenStackSettings;
import java.time.Instant;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Holds, accounts, pauses and replays. */
@ExtendWith(SharedStack.class)
class OperatorIT {
    private static final String ACCOUNT = "sim-openstack";

    private final Stack stack;
    private final CloudControl<OpenStackLedger, OpenStackAct> cloud;

    OperatorIT(Stack stack) {
        this.stack = stack;
        cloud = stack.simulator().openStack();
    }

    private JsonNode account(String name) {
        return items(stack.get("/v1/accounts").json().path("accounts")).stream()
                .filter(account -> account.path("name").asText().equals(name))
                .findFirst()
                .orElse(Stack.parse("{}"));
    }

    @Test
    void aPausedAccountsMachinesWaitInOneHoldUntilItIsResumed() {
        assertThat(stack.muster("pause", ACCOUNT).succeeded().out()).contains("is paused");
        try {
            stack.apply(fleet("resting", 7));
            stack.awaitAll("resting", 7, "suspended");

            assertThat(stack.muster("holds").succeeded().out())
                    .contains(ACCOUNT + "/paused: 7 machines", "and 2 more", "muster resume");
            assertThat(stack.get("/v1/machines?hold=" + ACCOUNT + "/paused")
                            .json()
                            .path("machines"))
                    .hasSize(7);
            assertThat(stack.muster("accounts").succeeded().out()).contains("working, paused");
            assertThat(stack.servers("resting")).isEmpty();
        } finally {
            stack.muster("resume", ACCOUNT).succeeded();
        }
        stack.awaitAll("resting", 7, "provisioned");
        assertThat(stack.muster("holds", "--json").json().path("holds")).isEmpty();
        assertThat(stack.muster("pause", "sim-openstak").exited(1).err()).contains("did you mean `sim-openstack`?");
    }

    @Test
    void aReplayRetriesTheMachinesWhoseErrorMatches() {
        stack.apply(fleet("imageless", 2).replace("\"base\"", "\"late\""));
        stack.awaitAll("imageless", 2, "failed");
        cloud.perform(new OpenStackAct.AddImage("late"));

        assertThat(stack.muster("replay", "--category", "quota").succeeded().out())
                .contains("No machine was retried");
        assertThat(stack.muster("replay", "--since", "2999-01-01", "--json")
                        .json()
                        .path("moved")
                        .asInt())
                .isZero();
        assertThat(stack.muster("replay", "--category", "mising").exited(1).err())
                .contains("must be one of");
        assertThat(stack.muster("replay", "--category", "missing", "--dry-run")
                        .succeeded()
                        .out())
                .contains("Would retry 2 machines");
        assertThat(texts(stack.machines("imageless"), "/phase")).containsOnly("failed");

        assertThat(stack.muster("replay", "--category", "missing", "--account", ACCOUNT, "--since", "1h")
                        .succeeded()
                        .out())
                .contains("Retrying 2 machines: imageless-1, imageless-2");
        stack.awaitAll("imageless", 2, "provisioned");
    }

    @Test
    void deadLettersAreRedrivenOnceAndNeverOverANewerRequest() {
        Topics topics = new Topics(stack);
        String since = Instant.now().toString();
        UnaryOperator<String> request = name -> fleet(name, 1).replace(ACCOUNT, "added");
        topics.publish(
                "muster.requests",
                null,
                request.apply("redriven"),
                request.apply("overtaken"),
                request.apply("withdrawn"),
                "{\"destroy\": \"withdrawn-1\", \"requestId\": \"withdrawal\"}");
        topics.awaitReplies("withdrawal", 1);
        stack.apply(fleet("overtaken", 1));

        String accounts = stack.read("simulator/accounts.yaml");
        stack.write(
                "simulator/accounts.yaml",
                accounts + "\n  added: {cloud: openstack, cloudsFile: clouds.yaml, entry: sim, settleTime: 10s}\n");
        soon().until(() -> account("added").path("state").asText().equals("working"));
        assertThat(stack.muster("replay", "--dead-letters", "--since", since, "--dry-run")
                        .succeeded()
                        .out())
                .contains("Would redrive 1 of 4");
        assertThat(stack.machines("redriven")).isEmpty();

        JsonNode replayed = stack.muster("replay", "--dead-letters", "--since", since, "--json")
                .json();
        assertThat(texts(replayed.path("deadLetters"), "/redriven")).containsExactly("true", "false", "false", "false");
        assertThat(replayed.at("/deadLetters/1/refusal").asText()).contains("newer request");
        stack.awaitAll("redriven", 1, "provisioned");
        assertThat(stack.machines("withdrawn")).isEmpty();

        stack.muster("destroy", "redriven-1", "--yes", "--wait").succeeded();
        assertThat(stack.muster("replay", "--dead-letters", "--since", since)
                        .succeeded()
                        .out())
                .contains("Redrove 0 of 4");

        stack.write("simulator/accounts.yaml", accounts + "\n  added: {cloud: nowhere}\n");
        soon().until(() -> account("added").path("fileProblem").asText().contains("`cloud` must be one of"));
        stack.write("simulator/accounts.yaml", accounts);
        soon().until(() -> account("added").isEmpty());
    }

    @Test
    void aWrongPasswordIsOneHoldAndFewLoginsUntilTheFileIsMended() {
        String clouds = stack.read("simulator/clouds.yaml");
        stack.write("simulator/clouds.yaml", clouds.replace(cloud.get(OpenStackSettings.PASSWORD), "wrong"));
        try {
            soon().until(() -> account(ACCOUNT).path("state").asText().equals("failing"));
            long logins = cloud.calls("keystone.login");
            stack.apply(fleet("locked", 30));

            assertThat(texts(stack.awaitAll("locked", 30, "suspended"), "/hold"))
                    .containsOnly(ACCOUNT + "/credentials");
            assertThat(cloud.calls("keystone.login") - logins).isLessThan(10);
        } finally {
            stack.write("simulator/clouds.yaml", clouds);
        }
        stack.awaitAll("locked", 30, "provisioned");
        stack.muster("destroy", "--fleet", "locked", "--yes", "--wait").succeeded();
    }
}
