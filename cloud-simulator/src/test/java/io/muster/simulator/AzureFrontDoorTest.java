package io.muster.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.simulator.azure.arm.Ids;
import io.muster.simulator.azure.arm.Kind;
import io.muster.simulator.azure.control.AzureSettings;
import io.muster.simulator.http.SelfSigned;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AzureFrontDoorTest extends AzureFixture {
    private static final String VMS = Kind.VM.id("");

    @Test
    void onlyTheRightSecretGetsAToken() {
        Response refused = logIn("client_secret=guess");

        assertThat(refused.status()).isEqualTo(401);
        assertThat(refused.text("/error_description")).startsWith("AADSTS7000215");
        assertThat(logIn(
                                "client_assertion_type=urn:ietf:params:oauth:client-assertion-type:jwt-bearer&client_assertion=e30.e30.AA")
                        .text("/error_description"))
                .startsWith("AADSTS700027");
    }

    @Test
    void aTokenIsGoodUntilItExpires() {
        clock.advance(Duration.ofMinutes(59));
        assertThat(get(VMS).status()).isEqualTo(200);
        clock.advance(Duration.ofMinutes(1));
        assertRefused(get(VMS), 401, "ExpiredAuthenticationToken");
        token = "made-up";
        assertRefused(get(VMS), 401, "InvalidAuthenticationToken");
    }

    @Test
    void aMissingGroupIsToldFromAMissingVm() {
        assertRefused(get(Kind.VM.id("web")), 404, "ResourceNotFound");
        assertRefused(get(Kind.VM.id("web").replace("/fleet/", "/other/")), 404, "ResourceGroupNotFound");
    }

    @Test
    void listsArePagedAndLagSoThatAnEmptyPageCanHaveASuccessor() {
        cloud.set(AzureSettings.PAGE_SIZE, 1);
        cloud.set(AzureSettings.LIST_LAG, Duration.ofSeconds(1));
        create("old");
        settle();
        create("new");

        Response first = get(VMS);
        Response second = get(first.text("/nextLink"));

        assertThat(first.names("value")).isEmpty();
        assertThat(second.names("value")).containsExactly("old");
        assertThat(second.raw().body()).doesNotContain("nextLink", "PowerState");
    }

    @Test
    void theStatusListHasPowerStatesButNoTags() {
        create("web");

        assertThat(get(Ids.SUBSCRIPTION_ID + "/providers/Microsoft.Compute/virtualMachines?statusOnly=true")
                        .raw()
                        .body())
                .contains("PowerState/starting", "/FLEET/")
                .doesNotContain("shop");
    }

    @Test
    void readingOneVmTooOftenIsThrottledUntilRetryAfterUnlessLimitsAreOff() {
        create("web");
        assertThat(IntStream.range(0, 36).map(any -> get(Kind.VM.id("web")).status()))
                .containsOnly(200);

        Response refused = get(Kind.VM.id("web"));
        assertRefused(refused, 429, "OperationNotAllowed");
        assertThat(refused.text("/error/details/0/code")).isEqualTo("TooManyRequests");
        assertThat(refused.header("Retry-After")).isEqualTo("5");
        clock.advance(Duration.ofSeconds(5));
        assertThat(get(Kind.VM.id("web")).status()).isEqualTo(200);
        cloud.set(AzureSettings.RATE_LIMIT_PERCENT, 0);
        assertThat(get(Kind.VM.id("web")).status()).isEqualTo(200);
    }

    @Test
    void aRestartKeepsTheCertificateTheTokenAndARunningOperation() throws Exception {
        create("web");
        String certificate = Files.readString(directory.resolve("azure-ca.pem"));

        simulator.close();
        start();
        settle();

        assertThat(directory.resolve("azure-ca.pem")).hasContent(certificate);
        assertThat(statuses("web")).contains("PowerState/running");
    }

    @Test
    void anotherAdvertisedNameGetsAnotherCertificate() throws Exception {
        SelfSigned renamed = SelfSigned.keptIn(directory.resolve("azure-tls.pem"), "simulator");

        assertThat(SelfSigned.parse(renamed.certificate()).getSubjectAlternativeNames())
                .containsExactly(List.of(2, "simulator"));
    }
}
