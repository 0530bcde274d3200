package io.muster.system;

import static io.muster.system.Stack.fleet;
import static io.muster.system.Stack.soon;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedStack.class)
class MetricsIT {
    private static final String ACCOUNT = "account=sim-openstack";
    private static final Pattern SELECTOR = Pattern.compile("\\b(muster_\\w+)(?:\\{([^}]*)})?");

    private final Stack stack;

    MetricsIT(Stack stack) {
        this.stack = stack;
    }

    private Scrape front() {
        return Scrape.of(stack, Service.REQUEST);
    }

    private Scrape provisioner() {
        return Scrape.of(stack, Service.PROVISIONER);
    }

    private double refusedCreates() {
        return provisioner().text().contains("result=\"refused\"")
                ? provisioner().sum("muster_cloud_calls_seconds_count", "result=refused")
                : 0;
    }

    @Test
    void aMachineIsCountedWhileItIsHeldAndWhenItIsProvisioned() {
        Scrape before = front();
        double refusedBefore = refusedCreates();
        stack.simulator().openStack().inject(Fault.once("nova.createServer", new Effect.Answer(403, """
                {"forbidden": {"code": 403, "message": "Policy doesn't allow os_compute_api:servers:create to be performed."}}""")));

        stack.apply(fleet("metered", 1));
        stack.awaitAll("metered", 1, "suspended");
        soon().untilAsserted(() -> {
            Scrape held = front();
            assertThat(held.sum("muster_hold_age_seconds", ACCOUNT, "kind=machine"))
                    .isBetween(1.0, 120.0);
            assertThat(held.sum("muster_held_machines", ACCOUNT, "kind=machine"))
                    .isEqualTo(1);
            assertThat(held.sum("muster_troubled_machines", ACCOUNT, "category=permission"))
                    .isEqualTo(1);
            assertThat(held.sum("muster_errors_total", ACCOUNT, "category=permission"))
                    .isEqualTo(before.sum("muster_errors_total", ACCOUNT, "category=permission") + 1);
            assertThat(held.sum("muster_overdue_steps")).isZero();
        });
        assertThat(refusedCreates()).isEqualTo(refusedBefore + 1);

        stack.call("POST", "/v1/machines/metered-1/retry", "");
        stack.awaitAll("metered", 1, "provisioned");
        soon().untilAsserted(() -> {
            Scrape done = front();
            assertThat(done.sum("muster_held_machines", ACCOUNT, "kind=machine"))
                    .isZero();
            assertThat(done.sum("muster_provision_duration_seconds_sum", ACCOUNT))
                    .as("the time in the hold counts too")
                    .isGreaterThan(before.sum("muster_provision_duration_seconds_sum", ACCOUNT) + 1);
            assertThat(done.sum("muster_machines", ACCOUNT, "phase=provisioned"))
                    .isEqualTo(stack.get("/v1/machines?limit=1000&account=sim-openstack&phase=provisioned")
                            .json()
                            .path("machines")
                            .size());
            assertThat(done.sum("muster_consumer_lag_records") + done.sum("muster_outbox_lag_records"))
                    .isZero();
        });
    }

    @Test
    void aHundredThousandMachinesAddNoSeries() {
        Scrape small = front();
        stack.sql("status", """
            insert into listing (name, fleet, account, phase, labels, since, known_as, due_at, due_service)
            select 'counted-' || n, 'counted', 'sim-maas', 'pending', '{}', now(), '',
                now() - interval '70 seconds' * (n % 2), 'provisioner-service'
            from generate_series(1, 100000) n""");
        try {
            Scrape large = soon().until(this::front, scrape -> scrape.sum("muster_machines") >= 100_000);

            assertThat(large.sum("muster_overdue_steps", "account=sim-maas")).isEqualTo(50_000);
            assertThat(large.labelsByName().get("muster_machines"))
                    .hasSameSizeAs(small.labelsByName().get("muster_machines"));
        } finally {
            stack.sql("status", "delete from listing where name like 'counted-%'");
            soon().until(() -> front().sum("muster_machines") < 100_000);
        }
    }

    @Test
    void onlyRequestServiceHasTheFleetSoThatNothingIsCountedTwice() {
        assertThat(Scrape.of(stack, Service.STATUS).labelsByName().keySet())
                .contains("muster_working")
                .allMatch(name ->
                        name.matches("muster_(working|access_file_broken|\\w+_lag_records|http_requests_\\w+)"));
    }

    @Test
    void theFleetsGaugesComeInTheFormatThatWasAskedFor() {
        assertThat(scrapeAs("application/openmetrics-text"))
                .contains("muster_working ", "muster_machines{")
                .containsOnlyOnce("# EOF")
                .endsWith("# EOF\n")
                .doesNotContain(",}");
        assertThat(scrapeAs("text/plain"))
                .contains("muster_working ", "muster_machines{")
                .doesNotContain("# EOF");
    }

    private String scrapeAs(String format) {
        String token = "Bearer " + stack.read("token");
        return Stack.callAt(stack.about("/url") + "/q/metrics", "GET", "", "Authorization", token, "Accept", format)
                .body();
    }

    @Test
    void noLabelHoldsWhatACallerSent() {
        stack.get("/v1/machines/odd-name");
        Stack.callAt(stack.about("/url") + "/odd-path", "ODDMETHOD", "");

        assertThat(front().text()).contains("status=\"401\"", "status=\"404\"").doesNotContainIgnoringCase("odd");
    }

    @Test
    void theAlertRulesAndTheManualNameOnlyWhatIsExportedAndTheManualNamesAllOfIt() throws IOException {
        SamplePool pool = new SamplePool(stack, "gauged").make(1);
        soon().until(() -> front().text().contains("pool=\"gauged\",state=\"steady\""));
        Scrape scrape = new Scrape(front().text() + provisioner().text());
        pool.destroyFleet();
        assertThat(Stream.of("wanted_members", "members", "available_members", "current_members", "state"))
                .allMatch(gauge -> scrape.sum("muster_pool_" + gauge, "pool=gauged", "fleet=gauged") == 1);
        soon().until(() -> !front().text().contains("gauged"));

        Map<String, String> exported = scrape.labelsByName();
        String rules = Files.readString(Program.CHECKOUT.resolve("examples/prometheus/alerts.yaml"));
        String manual = Files.readString(Program.CHECKOUT.resolve("docs/guides/monitoring.md"));

        assertThat(SELECTOR.matcher(rules).results()).isNotEmpty().allSatisfy(selector -> {
            assertThat(exported).containsKey(selector.group(1));
            Pattern.compile("(\\w+)[=!]")
                    .matcher(requireNonNullElse(selector.group(2), ""))
                    .results()
                    .forEach(
                            label -> assertThat(exported.get(selector.group(1))).contains(label.group(1) + "=\""));
        });
        assertThat(SELECTOR.matcher(manual)
                        .results()
                        .map(name -> family(name.group(1)))
                        .collect(Collectors.toSet()))
                .isEqualTo(exported.keySet().stream().map(MetricsIT::family).collect(Collectors.toSet()));
    }

    private static String family(String name) {
        return name.replaceFirst("_seconds_(count|sum|max|bucket)$", "_seconds");
    }
}
