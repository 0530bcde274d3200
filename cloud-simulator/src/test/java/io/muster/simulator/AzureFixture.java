package io.muster.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.simulator.azure.Azure;
import io.muster.simulator.azure.arm.Kind;
import io.muster.simulator.azure.control.AzureAct;
import io.muster.simulator.azure.control.AzureLedger;
import io.muster.simulator.azure.entra.Entra;
import io.muster.simulator.control.CloudControl;
import io.muster.simulator.http.SelfSigned;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.security.KeyStore;
import java.time.Duration;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.BeforeEach;

/** A bare client that trusts its certificate and is logged in. */
abstract class AzureFixture extends SimulatorFixture {
    static final String UBUNTU =
            "{'publisher': 'Canonical', 'offer': 'ubuntu-24_04-lts', 'sku': 'server', 'version': 'latest'}";
    static final String SUBNET = Kind.NETWORK.id("main") + "/subnets/private";

    CloudControl<AzureLedger, AzureAct> cloud;
    String token;
    private HttpClient http;

    @BeforeEach
    void logIn() {
        token = logIn("client_secret=simulated-client-secret").text("/access_token");
    }

    @Override
    void connect(SimulatorClient controls) throws Exception {
        cloud = controls.control(Azure.KIND);
        KeyStore trusted = KeyStore.getInstance("PKCS12");
        trusted.load(null, null);
        trusted.setCertificateEntry("ca", SelfSigned.parse(Files.readString(directory.resolve("azure-ca.pem"))));
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(trusted);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(null, trust.getTrustManagers(), null);
        http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .sslContext(tls)
                .build();
    }

    Response logIn(String credential) {
        String form = "grant_type=client_credentials&client_id=" + Entra.CLIENT + "&scope=" + simulator.url(Azure.KIND)
                + "/.default&" + credential;
        return send("POST", "/" + Entra.TENANT + "/oauth2/v2.0/token", form);
    }

    private static String versionOf(String path) {
        return path.contains("/tags/default")
                ? "2021-04-01"
                : path.contains("Microsoft.Network")
                        ? "2025-05-01"
                        : path.contains("/disks") ? "2025-01-02" : "2025-04-01";
    }

    /** Bodies are JSON with single quotes. A path gets an API version unless it has one. */
    Response send(String method, String path, String body, String... headers) {
        String versioned = path.contains("api-version")
                ? path
                : path + (path.contains("?") ? "&" : "?") + "api-version=" + versionOf(path);
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        simulator.url(Azure.KIND).resolve(versioned))
                .timeout(Duration.ofMinutes(1))
                .header("Authorization", "Bearer " + token)
                .method(method, HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')));
        try {
            return new Response(http.send(
                    (headers.length == 0 ? request : request.headers(headers)).build(),
                    HttpResponse.BodyHandlers.ofString()));
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    Response get(String path) {
        return send("GET", path, "");
    }

    Response delete(Kind kind, String name) {
        return send("DELETE", kind.id(name), "");
    }

    Response putNic(String name, String subnet) {
        return send(
                "PUT",
                Kind.NIC.id(name),
                "{'location': 'westus2', 'properties': {'ipConfigurations': [{'name': 'a', 'properties': {'subnet': {'id': '%s'}}}]}}"
                        .formatted(subnet));
    }

    /** A Linux VM in zone 1, on the NIC of the same name. */
    static String vm(String name, String deleteOption) {
        return """
                {'location': 'westus2', 'zones': ['1'], 'tags': {'team': 'shop'}, 'properties': {
                  'hardwareProfile': {'vmSize': 'Standard_B2s'},
                  'storageProfile': {'imageReference': %2$s, 'osDisk': {'name': '%1$s-os', 'createOption': 'FromImage', 'deleteOption': '%3$s'}},
                  'osProfile': {'computerName': '%1$s', 'adminUsername': 'ops', 'adminPassword': 'Long-enough-1', 'customData': 'aGk='},
                  'networkProfile': {'networkInterfaces': [{'id': '%4$s', 'properties': {'deleteOption': '%3$s'}}]}}}
                """.formatted(name, UBUNTU, deleteOption, Kind.NIC.id(name));
    }

    Response create(String name) {
        putNic(name, SUBNET);
        return send("PUT", Kind.VM.id(name), vm(name, "Delete"));
    }

    List<String> statuses(String name) {
        return get(Kind.VM.id(name) + "?$expand=instanceView")
                .at("/properties/instanceView/statuses")
                .findValuesAsText("code");
    }

    static void assertRefused(Response response, int status, String code) {
        assertThat(response.status() + " " + response.text("/error/code")).isEqualTo(status + " " + code);
    }
}
