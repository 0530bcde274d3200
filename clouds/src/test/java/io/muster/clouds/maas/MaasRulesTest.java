package io.muster.clouds.maas;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Operation;
import io.muster.core.diagnosis.Rulebook;
import io.muster.core.spec.CloudKind;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MaasRulesTest {
    private static final Rulebook RULES = new Rulebook();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            conflict    | 409 | | No machine with system ID abc123 available.
            capacity    | 409 | | No machine available.
            capacity    | 409 | | No available machine matches constraints: [('tags', ['gpu'])] (resolved to "tags=gpu")
            conflict    | 409 | | Cannot link subnet interface because the machine is not New, Ready, Allocated, or Broken.
            conflict    |     | | Cannot delete block device because the machine is not Ready.
            conflict    |     | | Can't deploy a machine that is in the 'Failed deployment' state
            conflict    | 409 | | Machine cannot be released in its current state ('Disk erasing').
            conflict    | 400 | | The following VM hosts must be removed first: kvm1
            capacity    | 503 | | abc123: Unable to allocate static IP due to address exhaustion.
            conflict    | 404 | | IP address is already in use.
            invalid     | 403 | | IP address is inside a dynamic range 10.0.0.200-10.0.0.250.
            credentials | 401 | | Authorization Error: Invalid API key.
            credentials |     | | Authorization Error: 'Invalid access token: abc'
            transient   | 401 | | Authorization Error: 'Nonce already used: 123'
            transient   | 401 | | Authorization Error: 'Expired timestamp: given 1 and now 900 has a greater difference than threshold 300'
            transient   |     | | Could not authenticate to node's BMC: Incorrect password.
            conflict    | 409 | | Can't start node: it hasn't been allocated.
            transient   |     | | Node node01: Failed to power on node - Connection timed out
            transient   | 503 | | Another action is already in progress for that node.
            conflict    | 503 | | No BMC is defined.  Cannot power control node.
            permission  |     | | This method is reserved for admin users.
            permission  | 403 | | POST /machines/abc123/ answered 403
            missing     | 400 | | {"distro_series": ["'plucky' is not a valid distro_series.  It should be one of: '', 'ubuntu/noble'."]}
            missing     | 400 | | zone: No such zone(s): az9.
            invalid     | 400 | | flavor: No such constraint.
            invalid     |     | | {"storage": ["Mount the root '/' filesystem to be able to deploy this node."]}
            invalid     |     | | network: Node must be configured to use a network
            transient   | 400 | | Ephemeral operating system ubuntu/noble for amd64/generic is unavailable.
            transient   |     | | Node operation 'Deploying' timed out after 30 minutes.
            transient   |     | Failed deployment | curtin: You must be logged in
            transient   |     | Releasing failed  | Node node01 is Releasing failed.
            conflict    | 400 | | Node node01 has never been commissioned.
            missing     | 400 | | No known subnet holds 10.9.9.9.
            invalid     | 403 | | 10.0.0.210 belongs to an existing dynamic range.
            invalid     | 400 | | The colour parameter has been removed.
            invalid     |     | | Failed talking to pod: this disk bus is not supported
            transient   | 400 | | Could not render: column node.colour does not exist
            """)
    void anErrorIsJudgedByItsWordsBeforeItsStatus(String category, Integer status, String code, String message) {
        CloudError error = CloudError.of(Operation.CREATE, status, code, message);

        assertThat(RULES.diagnose(new CloudKind("maas"), error).category().id()).isEqualTo(category);
    }
}
