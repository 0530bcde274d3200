package io.muster.status.console;

import static io.muster.status.Samples.BARE;
import static io.muster.status.Samples.FULL;
import static io.muster.status.Samples.MARKUP;
import static io.muster.status.Samples.NOW;
import static io.muster.status.Samples.machine;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.api.AccountStatus;
import io.muster.core.api.ConsoleOutput;
import io.muster.core.api.HistoryEntry;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.VolumeStatus;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Hold;
import io.muster.core.event.Warning;
import io.muster.core.event.Writer;
import io.muster.core.lifecycle.Phase;
import io.muster.core.spec.CloudKind;
import io.muster.core.spec.Volume;
import io.muster.status.Samples;
import io.muster.web.PageRequest;
import io.quarkus.qute.TemplateInstance;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Draws the states that a whole stack seldom reaches. */
class TemplatesTest {
    private static final List<Samples.Sample> SAMPLES = List.of(
            machine("late", Phase.PENDING, null, null, Warning.OVERDUE),
            machine("over", Phase.SUSPENDED, FULL, Hold.quota("lab", "cores" + MARKUP)),
            machine("denied", Phase.DESTROYING, BARE, Hold.machine("lab", "denied")),
            machine("resting", Phase.SUSPENDED, BARE, Hold.paused("lab")),
            machine("broken", Phase.FAILED, BARE, null),
            machine("busy", Phase.SKIPPED, BARE, null, Warning.SKIPPED),
            machine("stopped", Phase.PROVISIONED, null, null, Warning.NOT_RUNNING));
    private static final List<MachineStatus> MACHINES =
            SAMPLES.stream().map(Samples.Sample::status).toList();
    private static final MachineDetails DETAILS = new MachineDetails(true, true, true, List.of(new Volume(20, MARKUP)));
    private static final VolumeStatus STUCK = Samples.volume(VolumeStatus.State.DESTROYING, FULL);
    private static final List<AccountStatus> ACCOUNTS = List.of(
            new AccountStatus(
                    "lab",
                    new CloudKind("openstack"),
                    AccountStatus.State.FAILING,
                    NOW,
                    true,
                    CloudError.of(Operation.CREATE, 401, MARKUP, MARKUP),
                    MARKUP,
                    List.of("i-1" + MARKUP)),
            new AccountStatus(
                    "metal", new CloudKind("maas"), AccountStatus.State.UNCHECKED, NOW, false, null, null, List.of()));

    private final TemplateRenderer renderer = new TemplateRenderer();
    private PageRequest request = request(ACCOUNTS, null);

    TemplatesTest() throws IOException {}

    @Test
    void everyKindOfEntrySaysWhatItIs() throws IOException {
        assertThat(draw(
                        "attention",
                        page -> page.data(
                                "entries",
                                SAMPLES.stream().map(Samples.Sample::entry).toList())))
                .containsSubsequence(
                        "A step is overdue",
                        "About overdue",
                        "Check that provisioner-service is running",
                        "Out of quota for cores",
                        "Next probe in 9s",
                        "Retry 1,200 machines",
                        "Muster found",
                        "20 of 20",
                        "<code>muster retry",
                        "Suspended: permission is denied",
                        "The cloud says",
                        "The account is paused",
                        "Resume lab",
                        "Failed: permission is denied",
                        "Skipped: the node was busy",
                        "The instance is not running",
                        "About not-running",
                        "the first 7 of 60",
                        "Account lab is failing",
                        "1 stray");
    }

    @Test
    void everyMachineHasARowAndAPage() throws IOException {
        FleetQuery query = new FleetQuery(MARKUP, MARKUP, MARKUP, "", MARKUP, MARKUP, 2);
        FleetView view =
                new FleetView(query, Map.of(Phase.PROVISIONED, 9999, Phase.FAILED, 1), MACHINES, List.of(MARKUP));
        assertThat(draw("fleet", page -> page.data("view", view)))
                .contains("51–57 of 10,000", "page=3", "class=\"failed\" x=\"999\" width=\"5\"");
        for (MachineStatus machine : MACHINES) {
            List<HistoryEntry> entries = IntStream.rangeClosed(0, Timeline.PAGE_SIZE)
                    .mapToObj(i -> new HistoryEntry(
                            500 - i,
                            NOW,
                            i < 50 ? "uid" : "former",
                            "Any",
                            Writer.REQUEST_SERVICE,
                            MARKUP,
                            Phase.PENDING,
                            1,
                            MARKUP,
                            machine.error()))
                    .toList();
            Timeline timeline = Timeline.of(entries, "uid", false, error -> MARKUP);
            assertThat(draw(
                            "machine",
                            page -> page.data("machine", machine)
                                    .data("details", DETAILS)
                                    .data("timeline", timeline)))
                    .containsSubsequence(
                            machine.name(), "Attempt 1<", "Attempt 1, of another machine of this name", "?before=401");
        }
    }

    @Test
    void theFleetCountsForgottenMachinesApartAndShowsOnlyTheOccasionalPhasesThatItHas() throws IOException {
        FleetQuery all = FleetQuery.read(Map.of());
        Map<Phase, Integer> counts = Map.of(Phase.PROVISIONED, 1, Phase.STOPPED, 2, Phase.FORGOTTEN, 40);
        FleetView view = new FleetView(all, counts, MACHINES, List.of());

        assertThat(draw("fleet", page -> page.data("view", view)))
                .contains("<small>3 machines", "share-stopped", "share-forgotten", "not ready yet", "expires in 2h")
                .doesNotContain("share-stopping");
        assertThat(new FleetView(
                                all,
                                Stream.of(Phase.values()).collect(toMap(phase -> phase, phase -> 1)),
                                MACHINES,
                                List.of())
                        .shares())
                .hasSameSizeAs(Phase.values());
    }

    @Test
    void aMachinesPageHasItsVolumesAndOnlyForAWriterItsCommands() throws IOException {
        UnaryOperator<TemplateInstance> data = page -> page.data(
                        "machine", Samples.withVolume(Phase.PROVISIONED, STUCK).status())
                .data("details", DETAILS)
                .data("timeline", new Timeline(List.of(), null, true));

        assertThat(draw("machine", data))
                .containsSubsequence(
                        "/console/logs/db",
                        "Reboot db?",
                        "action=\"/console/reboot\"",
                        "name=\"uid\" value=\"uid\"",
                        "Reboot it",
                        "Stop db?",
                        "action=\"/console/stop\"",
                        "action=\"/console/start\"",
                        "1,500 GB",
                        "Too many",
                        "goes with the instance",
                        "20 GB",
                        "not ready yet",
                        "in 2h",
                        "action=\"/console/extend\"",
                        "/console/pools/web",
                        "Claimed from",
                        "/console/pools/runners",
                        "FD00::7");

        request = PageRequest.notice(new PageRequest.Viewer("guest", false, "csrf", false), null);
        assertThat(draw("machine", data)).contains("in 2h").doesNotContain("hx-post", "/console/logs", "<details");
    }

    @Test
    void aStuckVolumeIsListedAndNeedsAttention() throws IOException {
        VolumeStatus.Page kept = new VolumeStatus.Page(
                List.of(Samples.volume(VolumeStatus.State.CREATING, null), STUCK), "db/data/token");
        List<AttentionEntry> entries =
                List.of(Samples.withVolume(Phase.FORGOTTEN, STUCK).entry());

        assertThat(draw("volumes", page -> page.data("kept", kept).data("first", false)))
                .containsSubsequence(">creating<", ">destroying<", "Too many", "First", "?cursor=db%2Fdata%2Ftoken");
        assertThat(draw("attention", page -> page.data("entries", entries)))
                .containsSubsequence("A kept volume cannot be deleted", "Too many", "db/data")
                .doesNotContain("/console/retry");
    }

    @Test
    void aSerialConsoleIsTextAndDoesNotUpdate() throws IOException {
        assertThat(draw(
                        "serial-console",
                        page -> page.data("output", new ConsoleOutput("db", MARKUP, "</pre>" + MARKUP))))
                .contains("&lt;/pre&gt;")
                .doesNotContain("id=\"live\"");
        assertThat(draw("serial-console", page -> page.data("output", new ConsoleOutput("db", "i-1", ""))))
                .contains("Nothing yet");
    }

    @Test
    void anAccountShowsAllThatIsWrongWithIt() throws IOException {
        assertThat(draw("accounts", page -> page))
                .containsSubsequence(
                        "failing", "Resume lab", "HTTP 401", "Accounts file", "i-1", "unchecked", "Pause metal");
    }

    @Test
    void emptyPagesSaySo() throws IOException {
        request = request(List.of(), new PageRequest.Letters(0, List.of()));
        FleetView none = new FleetView(FleetQuery.read(Map.of()), Map.of(), List.of(), List.of());
        PageContext calm = new PageContext("", request, 0, 0, 0, NOW, "");
        assertThat(draw("fleet", page -> page.data("view", none))).contains("No machines");
        assertThat(draw("attention", page -> page.data("page", calm).data("entries", List.of())))
                .contains("Nothing needs attention");
        assertThat(draw("accounts", page -> page)).contains("No accounts");
        assertThat(draw("failures", page -> page.data("plot", new Plot(TimeRange.DAY, NOW, List.of()))))
                .contains("No failures in the last 24h");
        assertThat(draw("dead-letters", page -> page.data("range", TimeRange.HOUR)))
                .contains("No dead letters in the last 1h");

        request = request(List.of(), null);
        assertThat(draw("dead-letters", page -> page.data("range", TimeRange.HOUR)))
                .contains("Too many to list");
    }

    private static PageRequest request(List<AccountStatus> accounts, PageRequest.Letters letters) {
        PageRequest.Viewer viewer = new PageRequest.Viewer("ops" + MARKUP, true, "csrf", false);
        return new PageRequest("/", Map.of(), Map.of(), viewer, accounts, null, letters, null, null, null);
    }

    private String draw(String template, UnaryOperator<TemplateInstance> data) throws IOException {
        String page = renderer.draw(
                template,
                bare -> data.apply(bare.data("pools", List.of())
                        .data("page", new PageContext(template, request, 60, 9000, 0, NOW, "1"))));
        assertThat(page).contains("&lt;planted&gt;").doesNotContain("<planted>", "NOT_FOUND");
        return page;
    }
}
