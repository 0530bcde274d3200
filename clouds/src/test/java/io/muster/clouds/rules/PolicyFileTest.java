package io.muster.clouds.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.muster.core.Story;
import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Diagnosis;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Limit;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Decision;
import io.muster.core.files.BadInputException;
import io.muster.core.files.SettingsFiles;
import io.muster.core.policy.Classifier;
import io.muster.core.policy.Policy;
import io.muster.core.policy.PolicyFile;
import io.muster.core.policy.RetryPolicy;
import io.muster.core.spec.CloudKind;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyFileTest {
    private static final String TEXTS = "reason: Because., advice: Wait.";

    private static PolicyFile parse(String text) {
        return PolicyFile.parse(text.getBytes(UTF_8));
    }

    private static Diagnosis diagnose(PolicyFile file, CloudKind cloud, String message) {
        return file.rules().diagnose(cloud, CloudError.of(Operation.CREATE, 400, null, message));
    }

    @Test
    void anAddedRuleComesBeforeTheCloudsAndOnlyForItsCloud() {
        PolicyFile file = parse("rules: [{id: ours, cloud: openstack, message: 'valid host.*(?P<max>\\d) seats', "
                + "resource: seats, category: quota, " + TEXTS + "}]");
        String message = "No valid host was found. All 5 seats are taken.";

        assertThat(diagnose(file, new CloudKind("openstack"), message))
                .isEqualTo(new Diagnosis(Category.QUOTA, "ours", "Wait.", new Limit("seats", null, 5L), false));
        assertThat(diagnose(file, new CloudKind("maas"), message).category()).isEqualTo(Category.CAPACITY);
    }

    @Test
    void mustersOwnFindingsComeBeforeAnAddedRule() {
        PolicyFile file = parse("rules: [{id: ours, message: '.', category: invalid, " + TEXTS + "}]");
        assertThat(file.rules()
                        .diagnose(new CloudKind("aws"), Finding.TIMEOUT.error(Operation.CREATE, "No answer"))
                        .category())
                .isEqualTo(Category.TRANSIENT);
    }

    @Test
    void anOverrideKeepsTheKeysThatItDoesNotGive() {
        String message = "The requested availability zone is not available";
        Diagnosis shipped = diagnose(PolicyFile.absent(), new CloudKind("openstack"), message);
        PolicyFile file = parse("rules: [{id: openstack.zone-unavailable, category: invalid}]");

        assertThat(diagnose(file, new CloudKind("openstack"), message))
                .isEqualTo(new Diagnosis(Category.INVALID, shipped.rule(), shipped.advice(), null, false));
    }

    @Test
    void aDisabledRuleLeavesItsErrorsToTheNextLayer() {
        PolicyFile file = parse("rules: [{id: openstack.stale-token, disabled: true}]");
        assertThat(diagnose(file, new CloudKind("openstack"), "Not authorized for image 7")
                        .rule())
                .isEqualTo("general.denied");
    }

    @Test
    void anAccountsSettingsLieOverTheCommonOnesAndThoseOverTheShipped() {
        Policy policy = parse("""
                policy:
                  defaults: {firstDelay: 5s}
                  transient: {retries: 7}
                accounts:
                  lab:
                    defaults: {probeInterval: 1h}
                    transient: {deadline: never}
                    conflict: {retries: unlimited}
                """).policy();
        Duration first = Duration.ofSeconds(5);
        Duration minute = Duration.ofMinutes(1);
        Duration hour = Duration.ofHours(1);

        assertThat(policy.of("lab", Category.TRANSIENT)).isEqualTo(new RetryPolicy(7, null, first, minute, hour, hour));
        assertThat(policy.of("lab", Category.CONFLICT).retries()).isNull();
        assertThat(policy.of("other", Category.TRANSIENT))
                .isEqualTo(new RetryPolicy(
                        7, Duration.ofMinutes(10), first, minute, Duration.ofSeconds(15), Duration.ofMinutes(2)));
    }

    @Test
    void theClassifierDecidesByTheMachinesAccount() {
        PolicyFile file = parse("accounts: {lab: {transient: {retries: 0, probeInterval: 7m}}}");
        Classifier classifier = new Classifier(file.rules(), file.policy(), new Random(1));
        CloudError error = CloudError.of(Operation.CREATE, 503, null, "Down");
        Story lab = new Story("").refused(error);
        Story other = new Story("account: other").refused(error);

        assertThat(classifier.decide(lab.machine(), lab.now).get(0)).isInstanceOf(Decision.ProvisionSuspended.class);
        assertThat(classifier.decide(other.machine(), other.now).get(0)).isInstanceOf(Decision.RetryScheduled.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            polcy: {}                                                  | did you mean `policy`?
            policy: {qouta: {}}                                        | did you mean `quota`?
            policy: {quota: {probeInterval: 10}}                       | a duration above zero with its unit
            policy: {quota: {retries: -1}}                             | a whole number from 0 to 1000
            policy: {quota: {firstDelay: 1m, maxDelay: 1s}}            | `maxDelay` must be at least `firstDelay`
            policy: {defaults: {retries: 3}}                           | unknown key `retries`
            accounts: {lab: 3}                                         | `lab` must be a mapping
            rules: [{id: openstack.lockd, disabled: true}]             | did you mean `openstack.locked`?
            rules: [{id: ours, message: x}]                            | `category` is required
            rules: [{id: ours, category: quota, reason: a, advice: b}] | a rule needs a `status`
            rules: [{id: status.conflict}, {id: status.conflict}]      | this id is given twice
            rules: [{id: status.conflict, message: '(a'}]              | not a valid pattern
            rules: [{id: status.conflict, message: '(a)\\1'}]          | not a valid pattern
            rules: [{id: status.conflict, says: '((a{999}){999}){9}'}] | repeats or nests too much
            rules: ]                                                   | not valid YAML
            """)
    void aMistakeIsRefusedWithItsLine(String text, String complaint) {
        assertThatExceptionOfType(BadInputException.class)
                .isThrownBy(() -> parse("# Ours.\n\n" + text))
                .withMessageStartingWith("line 3: ")
                .withMessageContaining(complaint);
    }

    @Test
    void aFileOfCommentsChangesNothing() {
        assertThat(parse("# Nothing yet.\n").policy().of("lab", Category.QUOTA))
                .isEqualTo(Policy.defaults().of("lab", Category.QUOTA));
    }

    @Test
    void theExampleIsValid() throws IOException {
        PolicyFile file = PolicyFile.parse(SettingsFiles.bytes(Path.of("../examples/policy.yaml")));
        assertThat(diagnose(file, new CloudKind("openstack"), "Change freeze in effect")
                        .rule())
                .isEqualTo("site.change-freeze");
    }
}
