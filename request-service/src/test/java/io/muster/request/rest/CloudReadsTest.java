package io.muster.request.rest;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.api.Problem;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CloudReadsTest {
    @Test
    void aCloudsRefusalKeepsItsWordsAndIsNeverTakenForMustersOwn() {
        Problem problem = CloudReads.problem("lab", CloudError.of(Operation.OBSERVE, 401, null, "Who are you?"));

        assertThat(problem.status()).isEqualTo(424);
        assertThat(problem.detail()).isEqualTo("Account `lab`: Who are you? (HTTP 401)");
    }

    @Test
    void onlyWhatMayPassByItselfAsksForAnotherTry() {
        assertThat(Stream.of(Finding.UNSUPPORTED, Finding.INTERRUPTED)
                        .map(finding -> CloudReads.problem("lab", finding.error(Operation.OBSERVE, "No."))
                                .status()))
                .containsExactly(501, 503);
        assertThat(CloudReads.problem("lab", null).status()).isEqualTo(503);
    }
}
