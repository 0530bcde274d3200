package io.muster.system;

import static io.muster.system.Stack.soon;
import static io.muster.system.Stack.texts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.simulator.aws.Aws;
import io.muster.simulator.aws.control.AwsAct;
import io.muster.simulator.aws.control.AwsLedger;
import io.muster.simulator.control.CloudControl;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Final errors that are not the end of a machine, through the command line and the simulated clouds. */
@ExtendWith(SharedStack.class)
class EvidenceIT {
    private final Stack stack;
    private final CloudControl<AwsLedger, AwsAct> aws;

    EvidenceIT(Stack stack) {
        this.stack = stack;
        aws = stack.simulator().control(Aws.KIND);
    }

    @AfterEach
    void clearUp() {
        aws.clearFaults();
        stack.simulator().openStack().clearFaults();
        stack.destroyFleet("judged");
        soon().until(() -> texts(stack.machines("judged"), "/phase").stream().allMatch("destroyed"::equals));
    }

    private Program.Result apply(String keys) {
        return stack.musterApply("{fleet: judged, image: base, " + keys + "}", "--wait");
    }

    private static Effect ec2Error(int status, String code, String message) {
        String body = "<Response><Errors><Error><Code>%s</Code><Message>%s</Message></Error></Errors></Response>";
        return new Effect.Answer(status, Map.of("Content-Type", "text/xml"), body.formatted(code, message));
    }

    @Test
    void aSizeThatCannotBootTheImageIsPassedOver() {
        aws.inject(Fault.once("ec2.RunInstances", ec2Error(500, "InsufficientInstanceCapacity", "None left.")));

        String out = apply("name: any, account: sim-aws, size: [m5.large, t4g.small, t3.small]")
                .succeeded()
                .out();

        assertThat(aws.ledger().instances())
                .filteredOn(each -> each.tags().containsValue("any"))
                .map(AwsLedger.InstanceEntry::type)
                .containsExactly("t3.small");
        assertThat(out).contains("Passed over size t4g.small");
    }

    @Test
    void thePlanAndTheApplyPassOverARetiredSize() {
        String fleet =
                "{fleet: judged, name: retired, account: sim-openstack, image: base, network: private, size: [retired, small]}";

        JsonNode planned = stack.call("POST", "/v1/plans", fleet).json().at("/machines/0");
        String out = stack.musterApply(fleet, "--wait").succeeded().out();

        assertThat(planned.path("action").asText()).isEqualTo("create");
        assertThat(planned.path("size").asText()).isEqualTo("small");
        assertThat(out).contains("Passed over size retired");
        assertThat(stack.simulator().openStack().ledger().servers())
                .filteredOn(server -> server.name().equals("retired"))
                .hasSize(1);
    }

    @Test
    void aNewInstanceProfileIsWaitedForAndHistorySaysWhy() {
        aws.inject(new Fault(
                "ec2.RunInstances", 0, 4, ec2Error(400, "InvalidParameterValue", "Invalid IAM Instance Profile name")));

        apply("name: lagging, account: sim-aws, size: t3.small, aws: {instanceProfile: web}")
                .succeeded();

        assertThat(aws.ledger().instances())
                .filteredOn(each -> each.tags().containsValue("lagging"))
                .hasSize(1);
        assertThat(stack.muster("history", "lagging").succeeded().out()).contains("something that has just been made");
    }

    @Test
    void aMistypedImageFailsWithinThirtySecondsWhateverElseIsListed() {
        stack.musterApply(
                        "{fleet: judged, name: typo, account: sim-aws, image: bse, size: [m5.large, t3.small], zone: [us-east-1a, us-east-1b]}",
                        "--wait")
                .exited(2);

        List<String> times = texts(stack.history("typo"), "/at");
        assertThat(Duration.between(Instant.parse(times.get(0)), Instant.parse(times.get(times.size() - 1))))
                .isLessThan(Duration.ofSeconds(30));
        assertThat(stack.muster("status", "typo").out()).contains("Evidence", "A lookup did not find");
    }

    @Test
    void anUnknownErrorIsListedAndTheSuggestedRuleTeachesIt() {
        String message = "The <b>rack</b> sleeps until nine today";
        stack.simulator()
                .openStack()
                .inject(Fault.once(
                        "nova.createServer",
                        new Effect.Answer(400, "{\"badRequest\": {\"message\": \"" + message + "\"}}")));

        apply("name: guessed, account: sim-openstack, size: small, network: private")
                .succeeded();

        Visitor visitor = Visitor.signedIn(stack.about("/url"), stack.read("token"));
        assertThat(visitor.get("/console/failures").body())
                .containsSubsequence("no rule knows well", "The &lt;b&gt;rack", "sleeps until nine today&#39;");
        stack.write(
                "suggested.yaml",
                stack.muster("explain", "--suggest", message).succeeded().out());
        assertThat(stack.muster(
                                "explain",
                                "--policy",
                                stack.home.resolve("suggested.yaml").toString(),
                                message)
                        .out())
                .contains("site.sleeps-until-nine");
    }
}
