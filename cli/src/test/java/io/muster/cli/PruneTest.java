package io.muster.cli;

import static io.muster.cli.Samples.entry;
import static io.muster.cli.Samples.fate;
import static io.muster.cli.Samples.machine;
import static io.muster.cli.Samples.page;
import static io.muster.cli.Samples.plan;
import static io.muster.cli.Samples.pruned;
import static io.muster.cli.Samples.receipt;
import static io.muster.cli.Samples.reply;
import static io.muster.cli.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.cli.StubServer.Call;
import io.muster.cli.StubServer.Response;
import io.muster.core.api.Receipt;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PruneTest extends CommandFixture {
    private final ObjectNode plan = plan(entry("web", "keep"));
    private final ObjectNode old = with(pruned(plan, "old"), fate("scratch", 40, "deleted"));

    @BeforeEach
    void haveOneMachineTooMany() {
        answerPlans(plan);
        server.on(LIST, page(machine("old", "provisioned")));
        server.on(
                APPLY,
                reply(receipt("web", 1), new Receipt("old", "shop", "uid-old", 1, true, null, Receipt.Action.DESTROY)));
    }

    @Test
    void aYesPrunesWhatWasShown() throws IOException {
        input = "y\n";

        assertThat(run("apply", fleetFile(), "--prune")).isZero();

        assertThat(err.toString())
                .contains("DELETED  scratch  40 GB  old", "Destroy 1 machine that the file does not list?");
        assertThat(out.toString()).contains("Accepted 1 machine", "Pruning 1 machine: old");
        assertThat(server.calls(APPLY)).extracting(Call::query).containsExactly("prune=true");
    }

    @Test
    void withoutAYesNothingIsApplied() throws IOException {
        assertThat(run("apply", fleetFile(), "--prune")).isEqualTo(1);
        input = "y\n";
        assertThat(run("apply", "-", "--prune")).isEqualTo(1);

        assertThat(err.toString()).contains("there was no answer", "the file took standard input");
        assertThat(server.calls(APPLY)).isEmpty();
    }

    @Test
    void withNothingToPruneThereIsNoQuestion() throws IOException {
        answerPlans(plan(entry("web", "keep")));

        assertThat(run("apply", fleetFile(), "--prune")).isZero();
        assertThat(err.toString()).isEmpty();
    }

    @Test
    void aFleetThatGrewDuringTheQuestionIsKept() throws IOException {
        input = "y\n";
        ObjectNode later = plan.deepCopy();
        pruned(later, "new");
        server.on(PLAN, new Response(200, plan.toString()), new Response(200, later.toString()));

        assertThat(run("apply", fleetFile(), "--prune")).isEqualTo(1);

        assertThat(err.toString()).contains("has gained new");
        assertThat(server.calls(APPLY)).isEmpty();
    }

    @Test
    void aProtectedMachineIsRefusedWithoutAQuestion() throws IOException {
        old.put("refusal", "Machine `old` is protected.");
        answerPlans(plan.put("applicable", false));

        assertThat(run("apply", fleetFile(), "--prune")).isEqualTo(1);
        assertThat(run("plan", fleetFile(), "--prune")).isEqualTo(1);

        assertThat(err.toString().lines()).containsExactly("muster: Machine `old` is protected.");
        assertThat(out.toString()).contains("1 to keep, 1 refused.");
        assertThat(server.calls(APPLY)).isEmpty();
    }

    @Test
    void theWaitLastsUntilThePrunedAreDestroyed() {
        ObjectNode web = machine("web", "provisioned");
        server.on(LIST, page(web, machine("old", "destroying")), page(web, machine("old", "destroyed")));

        assertThat(run("apply", "-", "--prune", "--yes", "--wait")).isZero();

        assertThat(out.toString()).contains("1 provisioned, 1 destroyed.");
        assertThat(server.calls(PLAN)).isEmpty();
    }
}
