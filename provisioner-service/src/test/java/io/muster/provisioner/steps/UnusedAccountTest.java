package io.muster.provisioner.steps;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.api.AccountStatus;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Operation;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnusedAccountTest {
    private final Rig rig = new Rig();

    @ParameterizedTest
    @CsvSource({", 6", "503, 6", "401, 600"})
    void onlyARefusedLoginIsLeftAloneForLong(Integer status, int seconds) {
        rig.runSeconds(1);
        rig.cloud.loginFailure = CloudError.of(Operation.AUTHENTICATE, status, null, "No");
        rig.runUntil(() -> rig.health().state() == AccountStatus.State.FAILING);
        rig.cloud.loginFailure = null;

        rig.runSeconds(seconds - 2);
        assertThat(rig.health().state()).isEqualTo(AccountStatus.State.FAILING);
        rig.runSeconds(3);
        assertThat(rig.health().state()).isEqualTo(AccountStatus.State.WORKING);
    }
}
