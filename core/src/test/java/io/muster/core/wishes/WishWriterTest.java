package io.muster.core.wishes;

import static io.muster.core.Samples.wanted;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.muster.core.api.Receipt;
import io.muster.core.event.Cause;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Machine;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class WishWriterTest {

    private Journal journal = Journal.empty("web");
    private Long requestOffset;
    private int uids;

    private Receipt ask(Function<WishWriter, WishWriter.Entry> request) {
        WishWriter.Entry entry = request.apply(
                new WishWriter(new Cause("test", null, requestOffset), "ours", () -> "uid-" + ++uids, Instant.EPOCH));
        journal = entry.journal();
        return entry.receipt();
    }

    private Receipt apply(String keys) {
        return ask(writer -> writer.apply(journal, wanted(keys)));
    }

    private Receipt replace(String keys) {
        return ask(writer -> writer.replace(journal, wanted(keys)));
    }

    private Receipt destroy(String uid) {
        return ask(writer -> writer.destroy(journal, uid));
    }

    @Test
    void theSameSpecAgainWritesNothingEvenBeforeTheFirstIsInTheLog() {
        apply("userData: hello");
        assertThat(apply("userData: hello")).isEqualTo(new Receipt("web", "default", "uid-1", 1, false, null, null));
        assertThat(journal.unread()).hasSize(1);
    }

    @Test
    void everyWriteRaisesTheRevision() {
        apply("");
        assertThat(List.of(apply("size: large"), ask(writer -> writer.retry(journal, null)), destroy(null)))
                .map(Receipt::revision)
                .containsExactly(2, 3, 4);
        assertThat(destroy(null).changed()).isFalse();
    }

    @Test
    void anotherFleetCannotClaimTheNameUntilItIsDestroyed() {
        apply("fleet: shop");
        assertThatThrownBy(() -> apply("fleet: search")).hasMessageContaining("belongs to fleet `shop`");

        destroy(null);
        assertThat(apply("fleet: search")).extracting("uid", "revision").containsExactly("uid-2", 1);
    }

    @Test
    void aDestroyOfAFormerUidSparesItsSuccessor() {
        apply("");
        destroy(null);
        apply("");

        assertThat(destroy("uid-1").changed()).isFalse();
        assertThatThrownBy(() -> destroy("uid-9")).hasMessageContaining("has uid uid-2");
        assertThat(journal.expected().machine().latestOrder().destroy()).isFalse();
    }

    @Test
    void aProtectedMachineIsNotDestroyedUntilThatIsTakenOff() {
        apply("protect: true");
        assertThatThrownBy(() -> destroy(null)).hasMessageContaining("protected");

        apply("");
        assertThat(destroy(null).changed()).isTrue();
    }

    @Test
    void aReplaceIsOneEventThatDestroysTheMachineAndNamesItsSuccessor() {
        apply("");

        assertThat(replace("size: large")).extracting("uid", "revision").containsExactly("uid-2", 1);

        Machine machine = journal.expected().machine();
        assertThat(journal.unread()).hasSize(2);
        assertThat(machine.order()).extracting("uid", "destroy").containsExactly("uid-1", true);
        assertThat(machine.successor()).extracting("uid", "destroy").containsExactly("uid-2", false);
    }

    @Test
    void aReplaceOfWhatIsNotThereYetOrIsAlreadyBeingReplacedDestroysNothing() {
        assertThat(replace("").uid()).isEqualTo("uid-1");
        replace("");

        assertThat(replace("")).extracting("uid", "changed").containsExactly("uid-2", false);
    }

    @Test
    void theRequestThatTakesProtectionOffCannotAlsoReplace() {
        apply("protect: true");

        assertThatThrownBy(() -> replace("")).hasMessageContaining("protected");
    }

    @Test
    void aRecordThatIsReadAgainIsNotObeyedAgain() {
        requestOffset = 5L;
        apply("");
        requestOffset = 6L;
        destroy(null);
        requestOffset = 5L;

        assertThat(apply("").changed()).isFalse();
        assertThat(journal.unread()).hasSize(2);
    }
}
