package io.muster.request.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Diagnosis;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Activity;
import io.muster.core.event.Cause;
import io.muster.core.event.Decision;
import io.muster.core.event.Event;
import io.muster.core.event.Fact;
import io.muster.core.event.Failure;
import io.muster.core.event.Outcome;
import io.muster.core.event.Report;
import io.muster.core.event.Wish;
import io.muster.core.files.Documents;
import io.muster.core.lifecycle.Journal;
import io.muster.core.spec.CloudKind;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.RequestReader;
import io.muster.core.spec.Vault;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The cases that take too long, or too much luck, to reach on a running stack. */
class OpenSpansTest {
    private static final Cause CAUSE = new Cause("test", null, null);
    private static final MachineSpec SPEC = new RequestReader(
                    Map.of("lab", new CloudKind("openstack")), new Vault("k".repeat(32)))
            .readFleets(Documents.parse("{name: web, account: lab, image: base, size: small}".getBytes(UTF_8)))
            .machines()
            .get(0)
            .spec();
    private static final Diagnosis QUOTA = new Diagnosis(Category.QUOTA, "rule", "advice", null, false);

    private final List<EndedSpan> ended = new ArrayList<>();
    private Journal journal = Journal.empty("web");
    private OpenSpans open = OpenSpans.from(Instant.EPOCH);
    private long offset;

    private void at(int second, String uid, Fact fact) {
        Event event =
                journal.write(uid, fact, Instant.ofEpochSecond(second)).unread().get(0);
        Journal after = journal.read(event, offset++);
        assertThat(after.version()).as("%s counts", event.type()).isNotEqualTo(journal.version());
        open = open.after(journal.machine(), after.machine(), event, ended::add);
        journal = after;
    }

    private void request(int second, String uid, String replaces) {
        at(
                second,
                uid,
                new Wish.ProvisionRequested(1, CAUSE, "installation", "default", SPEC, replaces, null, false, null));
    }

    /** Returns the failure's number. */
    private long fail(int second) {
        CloudError error = CloudError.of(Operation.CREATE, 403, null, "No room.");
        Failure failure = new Failure(
                Activity.PREPARE,
                error,
                Outcome.NONE,
                SPEC.choices().placements().get(0),
                Map.of());
        at(second, "a", new Report.ProvisionFailed(journal.machine().order().revision(), null, failure));
        return journal.machine().setback().id();
    }

    private List<String> roots() {
        return ended.stream()
                .filter(EndedSpan::isRoot)
                .map(span -> "%s %s %d-%d %s"
                        .formatted(
                                span.name(),
                                span.machine().order().uid(),
                                span.from().getEpochSecond(),
                                span.to().getEpochSecond(),
                                span.error()))
                .toList();
    }

    @Test
    void aRetryAfterFailingAndAReplaceEachBeginARootSpanOfTheirOwn() {
        request(0, "a", null);
        at(6, "a", new Decision.ProvisionAbandoned(fail(5), QUOTA));
        at(100, "a", new Wish.RetryRequested(2, CAUSE));
        request(110, "b", "a");
        at(120, "a", new Report.MachineDestroyed());

        assertThat(roots())
                .containsExactly("provision a 0-6 No room.", "provision a 100-110 null", "destroy a 110-120 null");
        assertThat(ended.stream().filter(EndedSpan::isRoot).map(EndedSpan::rootId))
                .doesNotHaveDuplicates();
        assertThat(open.rootBegan()).isEqualTo(Instant.ofEpochSecond(120));
    }

    @Test
    void aWriterWhoseClockIsBehindMakesNoSpanEndBeforeItBegan() {
        request(50, "a", null);
        fail(40);

        assertThat(ended)
                .singleElement()
                .satisfies(span -> assertThat(span.to()).isEqualTo(span.from()));
    }
}
