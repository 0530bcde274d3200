package io.muster.clouds.aws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.muster.clouds.common.accounts.AccountsFile;
import io.muster.clouds.common.calls.Url;
import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Outcome;
import io.muster.provisioning.cloud.Account;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import io.muster.simulator.aws.Aws;
import io.muster.simulator.aws.control.AwsAct;
import io.muster.simulator.aws.control.AwsSettings;
import io.muster.simulator.aws.iam.StsApi;
import io.muster.simulator.aws.iam.User;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;

class AwsLoginTest extends AwsFixture {
    private static final String ASSUME = "sts.AssumeRole";
    private static final String WHO = "sts.GetCallerIdentity";

    @Test
    void theIdentityIsTheAwsAccountsWhateverKeysLeadThere() throws IOException {
        String identity = cloud.identity();

        reconnect("profile: sim-spare");
        assertThat(cloud.identity()).isEqualTo(identity);
        reconnect("profile: sim-stranger, externalId: simulated, roleArn: '" + StsApi.PARTNER_ROLE + "'");
        assertThat(cloud.identity()).isEqualTo(identity);
        reconnect("profile: sim-stranger");
        assertThat(cloud.identity()).isNotEqualTo(identity);
    }

    @Test
    void aProfileOfAConfigFileMayNameARoleAndItsSource() throws IOException {
        credentials(
                "\uFEFF[profile base]\r\naws_access_key_id=%s\r\naws_secret_access_key=%s\r\n[default]\r\nrole_arn=%s\r\nsource_profile=base\r\n"
                        .formatted(User.STRANGER.keyId(), User.STRANGER.secret(), StsApi.ROLE));
        reconnect("profile: default");

        assertThat(created(job()).instanceId()).isEqualTo(onlyInstance().id());
    }

    @Test
    void sessionKeysInTheFileWorkUntilTheyExpire() throws IOException {
        Account account = new AccountsFile(simulator.accountsFile(), Set.of(kind()), clock)
                .accounts()
                .get("sim-aws");
        AwsConnector connector = (AwsConnector) account.connector();
        try (Clients clients = new Clients(connector)) {
            var issued = clients.sts
                    .assumeRole(request -> request.roleArn(StsApi.ROLE)
                            .roleSessionName("person")
                            .overrideConfiguration(
                                    signed -> signed.credentialsProvider(StaticCredentialsProvider.create(
                                            connector.login().keys().credentials()))))
                    .credentials();
            credentials("[sim]\naws_access_key_id=%s\naws_secret_access_key=%s\naws_session_token=%s\n"
                    .formatted(issued.accessKeyId(), issued.secretAccessKey(), issued.sessionToken()));
        }
        reconnect("profile: sim");
        Job job = running(job());
        control().perform(new AwsAct.ExpireSessions());

        assertThat(categoryOf(failureOf(() -> cloud.find(job)))).isEqualTo(Category.CREDENTIALS);
    }

    @Test
    void aRoleIsAssumedAgainBeforeItsKeysExpire() throws IOException {
        reconnect("profile: sim, roleArn: '" + StsApi.ROLE + "'");
        for (int i = 0; i < 10; i++) {
            cloud.list(INSTALLATION, Set.of());
            clock.advance(Duration.ofMinutes(10));
        }

        assertThat(control().calls(ASSUME)).isEqualTo(2);
        assertThat(control().calls("ec2.DescribeInstances")).isEqualTo(10);
    }

    @Test
    void aDeactivatedKeyIsAboutCredentialsAndCostsAFleetOneLogin() {
        Job job = job();
        control().perform(new AwsAct.SetKeyActive(User.ADMIN.keyId(), false));
        CloudException refused = failureOf(() -> cloud.create(job));
        letTimePass();
        cloud.distrustSession(clock.instant());

        for (int i = 0; i < 20; i++) {
            assertThat(failureOf(cloud::identity).error().operation()).isEqualTo(Operation.AUTHENTICATE);
        }

        assertThat(refused.outcome()).isEqualTo(Outcome.NONE);
        assertThat(categoryOf(refused)).isEqualTo(Category.CREDENTIALS);
        assertThat(control().calls(WHO)).isEqualTo(2);
        control().perform(new AwsAct.SetKeyActive(User.ADMIN.keyId(), true));
        clock.advance(Duration.ofSeconds(10));
        assertThat(cloud.identity()).isEqualTo(job.launch().identity());
    }

    @Test
    void aDeniedActionIsNotBlamedOnTheKeys() throws IOException {
        reconnect("profile: sim-reader");

        assertThat(categoryOf(failureOf(() -> cloud.create(job())))).isEqualTo(Category.PERMISSION);
    }

    @Test
    void theHostsIdentityIsUsedOnlyWhereTheAccountAsksForIt() throws IOException {
        Map<String, String> host = Map.of(
                "aws.disableEc2Metadata",
                "true",
                "aws.accessKeyId",
                User.STRANGER.keyId(),
                "aws.secretAccessKey",
                User.STRANGER.secret());
        host.forEach(System::setProperty);
        try {
            reconnect("profile: sim");
            assertThat(cloud.identity()).endsWith(AwsSettings.ACCOUNT);
            reconnect("credentialsFile: null, credentials: ambient");
            assertThat(cloud.identity()).endsWith("444455556666");
        } finally {
            host.keySet().forEach(System::clearProperty);
        }
    }

    @Test
    void aLaunchThatCouldNotConnectIsKnownToHaveMadeNothing() throws IOException {
        Job job = job();
        int closedPort;
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            closedPort = socket.getLocalPort();
        }
        reconnect("profile: sim, stsEndpoint: '" + simulator.url(Aws.KIND) + "', endpoint: 'http://127.0.0.1:"
                + closedPort + "'");

        CloudException failure = failureOf(() -> cloud.create(job));

        assertThat(failure.error().code()).isEqualTo(Finding.CONNECTION_FAILED.code());
        assertThat(failure.outcome()).isEqualTo(Outcome.NONE);
    }

    @Test
    void withoutAnEndpointTheRegionsOwnIsChosen() throws IOException {
        write(simulator, "profile: sim, endpoint: null, region: cn-north-1");
        Account account = new AccountsFile(simulator.accountsFile(), Set.of(kind()), clock)
                .accounts()
                .get("sim-aws");

        assertThat(((AwsConnector) account.connector()).endpoints().ofEc2())
                .hasToString("https://ec2.cn-north-1.amazonaws.com.cn");
        assertThat(account.toString()).doesNotContain(User.ADMIN.secret());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            profile: sin                                  | has no profile
            profile: sim, region: us-east-1a              | a region such as us-east-1
            profile: sim, region: null                    | `region` is required
            profile: sim, endpoint: 'http://u:hush@host'  | no user or query
            profile: sim, roleArn: muster                 | a role's ARN
            profile: sim, externalId: x                   | needs `roleArn`
            credentialsFile: null                         | `credentialsFile` is required
            credentialsFile: nowhere                      | does not exist
            credentials: ambient                          | does not go with
            credentials: hush                             | can only be ambient
            """)
    void aMistakeInTheAccountIsNamedAndNoSecretIsQuoted(String keys, String cause) {
        assertThatThrownBy(() -> reconnect(keys)).hasMessageContaining(cause).hasMessageNotContaining("hush");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [sim];aws_access_key_id=A;hush                                            | line 3
            [sim];aws_access_key_id=A;aws_secret_access_key="hush"                    | without quotes
            [sim];credential_process=hush                                             | credentials: ambient
            [sim];role_arn=ROLE;source_profile=b;[b];role_arn=ROLE;source_profile=sim | leads to keys
            """)
    void aMistakeInTheCredentialsFileIsNamedAndNoSecretIsQuoted(String lines, String cause) throws IOException {
        credentials(lines.replace(';', '\n').replace("ROLE", StsApi.ROLE));

        assertThatThrownBy(() -> reconnect("profile: sim"))
                .hasMessageContaining(cause)
                .hasMessageNotContaining("hush");
    }

    @ParameterizedTest
    @CsvSource({
        "https://vpce-0a-b.ec2.us-east-1.vpce.amazonaws.com, https://sts.us-east-1.amazonaws.com",
        "https://ec2-fips.us-east-1.amazonaws.com, https://sts-fips.us-east-1.amazonaws.com",
        "http://127.0.0.1:1, http://127.0.0.1:1"
    })
    void anEndpointOfAwsItselfServesEc2Alone(String ec2, String sts) {
        assertThat(new Endpoints("us-east-1", Url.parse(ec2).orElseThrow(), null, null, null, false, false).ofSts())
                .hasToString(sts);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "credentialsFile: config",
                "credentialsFile: credentials",
                "credentialsFile: aws-credentials, configFile: config"
            })
    void aRoleInTheConfigFileIsAssumedWithKeysFromTheCredentialsFile(String files) throws IOException {
        Files.copy(directory.resolve(Aws.CREDENTIALS_FILE), directory.resolve("credentials"));
        Files.writeString(directory.resolve("config"), """
[profile sim]
region = us-east-1
[profile ops]
role_arn = arn:aws:iam::111122223333:role/muster
source_profile = sim
""");
        reconnect("profile: ops, " + files);

        assertThat(callsDuring(cloud::identity)).containsOnlyKeys("sts.AssumeRole");
    }

    private void credentials(String text) throws IOException {
        Files.writeString(directory.resolve(Aws.CREDENTIALS_FILE), text);
    }
}
