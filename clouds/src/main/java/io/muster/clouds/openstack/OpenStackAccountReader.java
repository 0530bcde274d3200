package io.muster.clouds.openstack;

import static java.util.Objects.requireNonNullElse;

import io.muster.clouds.common.accounts.AccountReader;
import io.muster.clouds.common.accounts.NamedFiles;
import io.muster.clouds.common.calls.CallSettings;
import io.muster.clouds.common.calls.Confidential;
import io.muster.clouds.common.calls.Trust;
import io.muster.clouds.common.calls.Url;
import io.muster.core.files.Fields;
import io.muster.core.text.Texts;
import io.muster.provisioning.cloud.Account;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An OpenStack account names an entry of a {@code clouds.yaml}. Other tools read that too, so their keys pass there. */
final class OpenStackAccountReader implements AccountReader {
    private static final Set<String> INTERFACES = Set.of("public", "internal", "admin");
    private static final Set<String> PASSWORD_TYPES = Set.of("password", "v3password");
    private static final String APPLICATION_TYPE = "v3applicationcredential";
    private static final String APPLICATION_SECRET = "application_credential_secret";

    @Override
    public Duration settleTime() {
        return Duration.ofSeconds(60);
    }

    @Override
    public Optional<Account.Connector> read(Fields account, NamedFiles files, CallSettings calls) {
        account.requiredText("cloudsFile");
        String name = account.requiredText("entry");
        StopBy stopBy = requireNonNullElse(account.choice("stopBy", StopBy.class), StopBy.STOP);
        Consumer<String> complaint = cause -> account.refuse("cloudsFile", cause);
        return files.path(account, "cloudsFile").filter(file -> !name.isEmpty()).flatMap(file -> {
            return CloudsEntry.open(file, name, files, complaint).flatMap(entry -> {
                CallSettings settings = account.has("caFile") ? calls : calls.trusting(trust(entry, file, files));
                Optional<Account.Connector> connector = connector(entry, stopBy, settings);
                entry.report();
                return connector;
            });
        });
    }

    private static Optional<Account.Connector> connector(CloudsEntry entry, StopBy stopBy, CallSettings calls) {
        Optional<Login> login = login(entry);
        refuseWhatCannotBeFollowed(entry);
        Map<Service, Url> overrides = overrides(entry);
        String endpointInterface = endpointInterface(entry);
        return keystone(entry)
                .flatMap(url -> login.map(each -> new OpenStackConnector(
                        url, each, entry.region(), endpointInterface, overrides, stopBy, calls)));
    }

    /** These would have another client act elsewhere, or as somebody else. */
    private static void refuseWhatCannotBeFollowed(CloudsEntry entry) {
        Stream<String> perService = Stream.of(Service.values())
                .flatMap(service -> service.keyPrefixes().stream())
                .flatMap(prefix ->
                        Stream.of("region_name", "interface", "service_name").map(key -> prefix + key));
        Stream.concat(
                        Stream.of("trust_id", "system_scope", "token", "passcode", "identity_provider", "cert"),
                        perService)
                .filter(key -> entry.auth(key).has(key))
                .forEach(key -> entry.auth(key)
                        .refuse(key, "Muster cannot follow `" + key + "`; give it an entry without that"));
    }

    private static Map<Service, Url> overrides(CloudsEntry entry) {
        Map<Service, Url> overrides = new EnumMap<>(Service.class);
        for (Service service : Service.values()) {
            for (String prefix : service.keyPrefixes()) {
                for (String key : List.of(prefix + "endpoint_override", prefix + "endpoint")) {
                    Optional.ofNullable(entry.top(key).text(key))
                            .ifPresent(
                                    text -> Url.parse(text.replaceFirst("/%\\((project|tenant)_id\\)s/?$", ""))
                                            .ifPresentOrElse(
                                                    url -> overrides.putIfAbsent(service, url),
                                                    () -> entry.top(key)
                                                            .refuse(
                                                                    key,
                                                                    "`" + key
                                                                            + "` must be an http or https address, with no user or query in it")));
                }
            }
        }
        return overrides;
    }

    private static Optional<Url> keystone(CloudsEntry entry) {
        Fields auth = entry.auth("auth_url");
        String text = auth.requiredText("auth_url").replaceFirst("/+$", "");
        Optional<Url> url = Url.parse(text.endsWith("/v3") ? text : text + "/v3");
        if (text.endsWith("/v2.0")) {
            auth.refuse("auth_url", "`auth_url` names Keystone v2.0, and Muster needs v3");
        } else if (url.isEmpty() && auth.has("auth_url")) {
            // Not quoted, since it may hold a password.
            auth.refuse("auth_url", "`auth_url` must be an http or https address, with no user or query in it");
        }
        return url;
    }

    private static String endpointInterface(CloudsEntry entry) {
        String key = entry.top("interface").has("interface") ? "interface" : "endpoint_type";
        String given = entry.top(key)
                .parsed(
                        key,
                        "public, internal or admin",
                        text -> Optional.of(text.replaceFirst("URL$", "")).filter(INTERFACES::contains));
        return requireNonNullElse(given, "public");
    }

    private static Trust trust(CloudsEntry entry, Path cloudsFile, NamedFiles files) {
        if (!entry.top("verify").flag("verify", true) || entry.top("insecure").flag("insecure", false)) {
            return new Trust.Anyone();
        }
        Fields fields = entry.top("cacert");
        return NamedFiles.path(fields, "cacert", cloudsFile)
                .flatMap(file -> files.trust(file, cause -> fields.refuse("cacert", cause)))
                .orElse(new Trust.Standard());
    }

    private static Optional<Login> login(CloudsEntry entry) {
        Fields fields = entry.top("auth_type");
        String type = fields.text("auth_type");
        if (type == null ? entry.auth(APPLICATION_SECRET).has(APPLICATION_SECRET) : type.equals(APPLICATION_TYPE)) {
            String id = entry.authText("application_credential_id");
            String name = id == null ? entry.authText("application_credential_name") : null;
            if (id == null && name == null) {
                needs(entry, "`application_credential_id` or `application_credential_name`");
            }
            Login.Ref user = name == null ? null : user(entry);
            return Optional.of(
                    Login.with(new Login.ApplicationCredential(id, name, user, secret(entry, APPLICATION_SECRET))));
        }
        if (type == null || PASSWORD_TYPES.contains(type)) {
            return Optional.of(Login.withPassword(user(entry), secret(entry, "password"), project(entry)));
        }
        fields.refuse(
                "auth_type", "`auth_type` must be password or " + APPLICATION_TYPE + ", not " + Texts.quoted(type));
        return Optional.empty();
    }

    private static Login.Ref user(CloudsEntry entry) {
        return ref(entry, "user", entry.authText("user_id"), entry.authText("username"), "`username` or `user_id`");
    }

    private static Login.Ref project(CloudsEntry entry) {
        String id = entry.authText("project_id", "tenant_id");
        return ref(
                entry, "project", id, entry.authText("project_name", "tenant_name"), "`project_name` or `project_id`");
    }

    private static Login.Ref ref(
            CloudsEntry entry, String kind, @Nullable String id, @Nullable String name, String keys) {
        if (id == null && name == null) {
            needs(entry, keys);
        }
        if (id != null) {
            return new Login.Ref(id, null, null);
        }
        Login.Ref domain = domain(entry, kind + "_domain")
                .or(() -> domain(entry, "domain"))
                .or(() -> domain(entry, "default_domain"))
                .or(() -> Optional.ofNullable(entry.authText("default_domain"))
                        .map(given -> new Login.Ref(given, null, null)))
                .orElse(new Login.Ref("default", null, null));
        return new Login.Ref(null, name, domain);
    }

    private static Optional<Login.Ref> domain(CloudsEntry entry, String prefix) {
        return Optional.ofNullable(entry.authText(prefix + "_id"))
                .map(id -> new Login.Ref(id, null, null))
                .or(() -> Optional.ofNullable(entry.authText(prefix + "_name"))
                        .map(name -> new Login.Ref(null, name, null)));
    }

    private static Confidential secret(CloudsEntry entry, String key) {
        if (!entry.auth(key).has(key)) {
            needs(entry, "`" + key + "`, here or in a secure.yaml beside this file");
        }
        return new Confidential(requireNonNullElse(entry.auth(key).verbatim(key), ""));
    }

    private static void needs(CloudsEntry entry, String what) {
        entry.top("auth").refuse("auth", "`auth` needs " + what);
    }
}
