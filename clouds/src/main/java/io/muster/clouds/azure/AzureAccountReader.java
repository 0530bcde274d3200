package io.muster.clouds.azure;

import static java.util.Objects.requireNonNullElse;

import io.muster.clouds.common.accounts.AccountReader;
import io.muster.clouds.common.accounts.NamedFiles;
import io.muster.clouds.common.calls.CallSettings;
import io.muster.clouds.common.calls.Confidential;
import io.muster.clouds.common.calls.Url;
import io.muster.core.files.Fields;
import io.muster.provisioning.cloud.Account;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** An Azure account is one resource group in one location, and exactly one way to log in. */
final class AzureAccountReader implements AccountReader {
    private static final String SECRET = "clientSecretFile";
    private static final String CERTIFICATE = "clientCertificateFile";
    private static final String CERTIFICATE_PASSWORD = "clientCertificatePasswordFile";
    private static final String FEDERATED = "federatedTokenFile";
    private static final String AMBIENT = "credentials";
    private static final String GUID = "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";

    @Override
    public Duration settleTime() {
        return Duration.ofSeconds(90);
    }

    /** Azure itself gives a Windows guest forty minutes, and says more when it gives up than Muster could. */
    @Override
    public Duration buildTimeout() {
        return Duration.ofMinutes(45);
    }

    @Override
    public Optional<Account.Connector> read(Fields entry, NamedFiles files, CallSettings calls) {
        String subscription = required(entry, "subscription", GUID, "a subscription's id");
        String group = required(entry, "resourceGroup", Part.NAME, "a resource group's name");
        String location = required(entry, "location", "[A-Za-z0-9 ]+", "a location, such as westus2");
        Url endpoint = address(entry, "endpoint", "https://", "https://management.azure.com");
        return login(entry, files)
                .map(login ->
                        new AzureConnector(endpoint, subscription, group, location.replace(" ", ""), login, calls));
    }

    private static Optional<Login> login(Fields entry, NamedFiles files) {
        List<String> ways = Stream.of(SECRET, CERTIFICATE, FEDERATED, AMBIENT)
                .filter(entry::has)
                .toList();
        if (entry.has(CERTIFICATE_PASSWORD) && !ways.contains(CERTIFICATE)) {
            entry.refuse(CERTIFICATE_PASSWORD, "`" + CERTIFICATE_PASSWORD + "` needs `" + CERTIFICATE + "`");
        }
        if (ways.equals(List.of(AMBIENT))) {
            return Optional.of(managed(entry));
        }
        String tenant = required(entry, "tenant", "[A-Za-z0-9][A-Za-z0-9.-]*", "a tenant's id or domain");
        String client = required(entry, "clientId", GUID, "an application's id");
        Url tokens = address(entry, "authority", "https://", "https://login.microsoftonline.com")
                .path(tenant, "oauth2", "v2.0", "token");
        if (ways.size() != 1) {
            entry.refuse(
                    "cloud",
                    "an azure account needs exactly one of `" + SECRET + "`, `" + CERTIFICATE + "`, `" + FEDERATED
                            + "` and `credentials: ambient`");
            return Optional.empty();
        }
        Optional<Login.Proof> proof = switch (ways.get(0)) {
            case SECRET -> text(entry, files, SECRET).map(Login.ClientSecret::new);
            case FEDERATED -> text(entry, files, FEDERATED).map(Login.FederatedToken::new);
            default -> certificate(entry, files);
        };
        return proof.map(each -> new Login.Application(tokens, client, each));
    }

    private static Login managed(Fields entry) {
        if (!"ambient".equals(entry.text(AMBIENT))) {
            entry.refuse(AMBIENT, "`credentials` can only be `ambient`");
        }
        Stream.of("tenant", "authority")
                .filter(entry::has)
                .forEach(key -> entry.refuse(key, "`" + key + "` does not apply to a managed identity"));
        Url metadata = address(entry, "identityEndpoint", "http", "http://169.254.169.254");
        String client =
                entry.has("clientId") ? required(entry, "clientId", GUID, "a managed identity's client id") : null;
        return new Login.ManagedIdentity(metadata.path("metadata", "identity", "oauth2", "token"), client);
    }

    private static Optional<Login.Proof> certificate(Fields entry, NamedFiles files) {
        String password = text(entry, files, CERTIFICATE_PASSWORD)
                .map(Confidential::value)
                .orElse("");
        return bytes(entry, files, CERTIFICATE).flatMap(file -> {
            Optional<ClientCertificate> certificate = ClientCertificate.read(NamedFiles.recoded(file), password);
            if (certificate.isEmpty()) {
                entry.refuse(
                        CERTIFICATE,
                        "`" + CERTIFICATE
                                + "` must hold an RSA key and its certificate: as PEM, with `BEGIN PRIVATE KEY`, or as PKCS#12, with its password in `"
                                + CERTIFICATE_PASSWORD + "`");
            }
            return certificate;
        });
    }

    private static Optional<Confidential> text(Fields entry, NamedFiles files, String key) {
        return files.path(entry, key)
                .flatMap(file -> files.secret(file, cause -> entry.refuse(key, cause)))
                .map(Confidential::new);
    }

    private static Optional<byte[]> bytes(Fields entry, NamedFiles files, String key) {
        return files.path(entry, key).flatMap(file -> files.read(file, cause -> entry.refuse(key, cause)));
    }

    /** In lower case, since Azure ignores case and Muster compares ids. A wrong value is not quoted: it may be the secret. */
    private static String required(Fields entry, String key, String form, String expected) {
        String text = entry.requiredText(key);
        if (!text.isEmpty() && !text.matches(form)) {
            entry.refuse(key, "`" + key + "` must be " + expected);
        }
        return text.toLowerCase(Locale.ROOT);
    }

    private static Url address(Fields entry, String key, String start, String otherwise) {
        String text = requireNonNullElse(entry.text(key), otherwise);
        Optional<Url> url = Url.parse(text).filter(any -> text.startsWith(start));
        if (url.isEmpty()) {
            // Not quoted, since it may hold a password.
            entry.refuse(key, "`" + key + "` must be an address like " + otherwise + ", with no user or query in it");
        }
        return url.or(() -> Url.parse(otherwise)).orElseThrow();
    }
}
