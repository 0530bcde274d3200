package io.muster.clouds.openstack;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Operation;
import io.muster.core.diagnosis.Rulebook;
import io.muster.core.spec.CloudKind;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpenStackRulesTest {
    private static final Rulebook RULES = new Rulebook();

    private static Category category(Operation operation, Integer status, String message) {
        return RULES.diagnose(new CloudKind("openstack"), CloudError.of(operation, status, null, message))
                .category();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            TRANSIENT | 400 | The compute service of host7 is unavailable.
            TRANSIENT | 400 | Failed to power off instance 42.
            TRANSIENT | 404 | Server 42 has no mapping to a cell.
            TRANSIENT | 400 | Flavor 7 could not be found. Try again later.
            CAPACITY  | 400 | Failed to claim PCI device 7.
            CAPACITY  |     | Cinder could not find any available backend.
            CONFLICT  | 400 | Invalid volume: it is in maintenance.
            CONFLICT  | 400 | Invalid volume: 7 has not been scheduled to any host.
            CONFLICT  | 400 | Server 42 has no fixed IPv4 address.
            CONFLICT  | 400 | Invalid volume: volume 7 is already attached to instances: 42
            CONFLICT  | 400 | Volume 7 status must be 'available' to extend, currently reserved.
            CONFLICT  | 400 | New size for extend must be greater than current size.
            CONFLICT  | 409 | Cannot 'start' instance 42 while it is in vm_state active
            CAPACITY  |     | Nova's action unshelve failed in schedule_instances
            TRANSIENT |     | Nova's action unshelve failed in compute_start_instance
            THROTTLED | 413 | OverLimit retry in 5 seconds
            QUOTA     | 413 | Backups are over quota.
            MISSING   | 400 | The mapping is invalid: failed to get snapshot 7.
            MISSING   | 400 | Invalid flavorRef 7.
            INVALID   | 403 | Cannot detach a root device.
            INVALID   | 403 | Attribute 'owner' is read-only here.
            INVALID   | 409 | The subnet has overlapping allocation pools.
            INVALID   | 400 | The number of DNS nameservers exceeds the limit of 5.
            """)
    void anErrorIsJudgedByItsWordsBeforeItsStatus(Category category, Integer status, String message) {
        assertThat(category(Operation.CONFIGURE, status, message)).isEqualTo(category);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CREDENTIALS | 401 | No.
            CREDENTIALS | 404 | Could not find project 7.
            TRANSIENT   | 404 | Nothing is served here.
            TRANSIENT   | 500 | The directory says: invalid username or password.
            """)
    void aLoginBlamesTheCredentialsOnlyIfKeystoneLookedAtThem(Category category, int status, String message) {
        assertThat(category(Operation.AUTHENTICATE, status, message)).isEqualTo(category);
    }
}
