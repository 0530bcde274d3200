package io.muster.clouds.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Paste;
import io.muster.core.diagnosis.Rulebook;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Adapters' tests hold every finding that they meet to this too. These are the rest, and the forms in which they are shown. */
class PastedFindingsTest {
    private static String rule(String pasted) {
        return new Rulebook().diagnose(null, Paste.read(pasted).error()).rule();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            No image has the name or id `bse`; did you mean `base`?                      | muster.not-found
            There is no x86_64 image named `bse` among the account's own                 | muster.not-found
            There is no zone `us-east-1z` in this region                                 | muster.not-found
            There is no zone `az9`                                                       | muster.no-such-place
            The cloud no longer shows instance i-1. Muster did not remove it.            | muster.instance-vanished
            The instance vanished before it ran.                                         | muster.build-lost
            The instance is still BUILD after 20m.                                       | muster.build-lost
            The instance went to state ERROR, and the cloud gives no reason.             | muster.unexpected
            The cloud accepted the delete, and has not finished it in 5m.                | muster.delete-timed-out
            The machine was not running when its giveUpAfter passed.                     | muster.gave-up
            Account lab is paused.                                                       | muster.paused
            It has an instance of this name, which the restored log does not know.       | muster.stray
            Account lab is not in the provisioner's accounts file.                       | muster.account-unusable
            The account's quota of cores has no room for it.                             | muster.no-room
            The attempt was made in a, and the account now leads to b.                   | muster.identity-changed
            The spec's secrets were sealed with another key than this provisioner's.     | muster.wrong-key
            The provisioner that opened this attempt stopped before it reported.         | muster.interrupted
            The provisioner failed with IllegalStateException.                           | muster.unexpected
            web-1: failed (missing) in account lab. Muster found: MAAS has no image `x`. | muster.not-found
            """)
    void aFindingIsKnownByItsSentence(String pasted, String rule) {
        assertThat(rule(pasted)).isEqualTo(rule);
    }

    @Test
    void aCloudsOwnReasonInMustersSentenceIsLeftToTheCloudsRules() {
        assertThat(rule("Node n1 is in state Failed deployment: Installation failed"))
                .doesNotStartWith("muster.");
    }

    @ParameterizedTest
    @EnumSource(Finding.class)
    void aFindingIsKnownByItsCodeWhereverThatStands(Finding finding) {
        assertThat(List.of(
                        "(" + finding.code() + ") Words",
                        "(503 " + finding.code() + ") Words",
                        "Words\n" + finding.code()))
                .allSatisfy(pasted -> assertThat(rule(pasted)).startsWith("muster."));
    }
}
