package io.muster.status.console;

import static io.muster.status.Samples.MARKUP;
import static io.muster.status.Samples.NOW;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.api.PoolStatus;
import io.muster.core.event.Cause;
import io.muster.core.event.Membership;
import io.muster.core.event.PoolFact;
import io.muster.core.event.Wish;
import io.muster.core.files.Documents;
import io.muster.core.lifecycle.Journal;
import io.muster.core.spec.CloudKind;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.PoolNames;
import io.muster.core.spec.PoolSpec;
import io.muster.core.spec.Request;
import io.muster.core.spec.RequestReader;
import io.muster.core.spec.Vault;
import io.muster.status.AvailabilityRecord;
import io.muster.status.Samples;
import io.muster.web.PageRequest;
import io.quarkus.qute.TemplateInstance;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PoolPagesTest {
    private static final Cause CAUSE = new Cause("ops", null, null);
    private static final PoolStatus WAITING = new PoolStatus(
            "web",
            "shop",
            3,
            PoolStatus.State.WAITING,
            1200,
            3,
            2,
            1,
            Map.of("lab", 3),
            "Run `this`" + MARKUP,
            Samples.FULL);

    private final TemplateRenderer renderer = new TemplateRenderer();
    private final List<Journal> members = new ArrayList<>();
    private Journal pool = Journal.empty(PoolNames.key("web"));
    private boolean mayWrite = true;

    PoolPagesTest() throws IOException {}

    @Test
    void membersAreCountedByRevisionAndAccountAndOnlySomeAreListed() throws IOException {
        PoolSpec old = apply(1, "base");
        note(new PoolFact.SpecWorked(false));
        PoolSpec latest = apply(2, "next" + MARKUP);
        IntStream.rangeClosed(1, 100).forEach(number -> member(number, 1, old.first()));
        member(101, 2, latest.first());
        member(102, 2, latest.entries().get(1));

        assertThat(PoolView.of(pool, members, NOW).groups())
                .containsExactly(
                        new PoolView.Group(2, "lab", 1, 0, 1),
                        new PoolView.Group(2, "spare", 1, 0, 1),
                        new PoolView.Group(1, "lab", 100, 0, 0));
        assertThat(poolPage())
                .containsSubsequence(
                        "0 of 101 available",
                        "5 to 7 of 6 available",
                        "the latest",
                        ">web-2<",
                        "outdated",
                        ">web-10<",
                        "100 of 102",
                        "/?pool=web",
                        "next&quot;&gt;&lt;planted&gt;",
                        "Overflow",
                        "keeps 101 available, with at most 102 members",
                        "after 5m, unless more than 40% are down")
                .doesNotContain(">web-101<");
    }

    @Test
    void aCommandIsOfferedToAWriterWhereItWouldDoSomething() throws IOException {
        apply(1, "base");
        assertThat(poolPage())
                .contains("/console/scale", "value=\"pause\"", "value=\"restart\"")
                .doesNotContain("value=\"undo\"", "value=\"resume\"");

        note(new PoolFact.SpecWorked(false));
        apply(2, "broken");
        note(new PoolFact.MemberFailed("web-1", "id", false, "web-1 has failed" + MARKUP, null, null));
        assertThat(poolPage())
                .contains(">braked<", "spec of revision 1?", "That changes image", "value=\"undo\"", "value=\"resume\"")
                .doesNotContain("value=\"pause\"");

        mayWrite = false;
        assertThat(poolPage()).doesNotContain("hx-post", "<details");

        mayWrite = true;
        note(new PoolFact.PoolDestroyRequested(3, CAUSE));
        assertThat(poolPage()).contains(">destroyed<").doesNotContain("hx-post", "<details");
    }

    @Test
    void aWaitingPoolIsListedAndNeedsAttention() throws IOException {
        PoolStatus.Page listed = new PoolStatus.Page(List.of(WAITING), "web");

        assertThat(draw("pools", page -> page.data("listed", listed).data("first", true)))
                .containsSubsequence("/console/pools/web", ">waiting<", "1,200", "<code>this</code>", "?cursor=web");
        assertThat(draw(
                        "pools",
                        page -> page.data("listed", new PoolStatus.Page(List.of(), null))
                                .data("first", true)))
                .contains("No pools");
        assertThat(draw("attention", page -> page.data("entries", List.of()).data("pools", List.of(WAITING))))
                .containsSubsequence(
                        "<title>(2) ", "web</a> is waiting", "2 of 1,200", "Too many", "first 1 of 2 pools")
                .doesNotContain("Nothing needs attention");
    }

    private PoolSpec apply(int revision, String image) {
        String file = """
                pools: [{name: web, count: 101, account: lab, image: '%s', size: small, rollout: {brakeAfter: 1},
                         overflow: [{account: spare}]}]""".formatted(image);
        CloudKind cloud = new CloudKind("openstack");
        Request.WantedPool wanted = new RequestReader(Map.of("lab", cloud, "spare", cloud), new Vault("k".repeat(32)))
                .readFleets(Documents.parse(file.getBytes(UTF_8)))
                .pools()
                .get(0);
        note(new PoolFact.PoolApplied(
                revision, CAUSE, "installation", "shop", wanted.count(), wanted.spec(), wanted.limits()));
        return wanted.spec();
    }

    private void note(PoolFact fact) {
        pool = pool.write("uid", fact, NOW).expected();
    }

    private void member(int number, int revision, MachineSpec spec) {
        Membership place = new Membership("web", revision, 0, false, null);
        Wish wish = new Wish.ProvisionRequested(1, CAUSE, "installation", "shop", spec, null, null, false, place);
        members.add(
                Journal.empty("web-" + number).write("uid-" + number, wish, NOW).expected());
    }

    private String poolPage() throws IOException {
        AvailabilityPlot plot = AvailabilityPlotTest.plot(
                new AvailabilityRecord.Step(9, 6, 6, 0, 6), new AvailabilityRecord.Step(40, 6, 6, 5, 7));
        return draw(
                "pool",
                page -> page.data("view", PoolView.of(pool, members, NOW)).data("plot", plot));
    }

    private String draw(String template, UnaryOperator<TemplateInstance> data) throws IOException {
        PageRequest request = PageRequest.notice(new PageRequest.Viewer("ops", mayWrite, "csrf", false), null);
        String page = renderer.draw(
                template, bare -> data.apply(bare.data("page", new PageContext("pools", request, 0, 0, 2, NOW, "1"))));
        assertThat(page).doesNotContain("<planted>", "NOT_FOUND");
        return page;
    }
}
