package io.muster.system;

import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;

/** A realm that is set up as docs/guides/security.md says. Its refresh tokens work only once, which is the harder case. */
final class KeycloakRealm {
    static final String NAME = "staff";
    static final String PASSWORD = "everybody-has-this-password";
    static final String CLIENT_SECRET = "the-secret-of-the-console";

    private static final String MAPPERS = """
            [{"name": "audience", "protocol": "openid-connect", "protocolMapper": "oidc-audience-mapper",
              "config": {"included.custom.audience": "muster", "access.token.claim": "true"}},
             {"name": "groups", "protocol": "openid-connect", "protocolMapper": "oidc-group-membership-mapper",
              "config": {"claim.name": "groups", "full.path": "false", "access.token.claim": "true"}}]""";

    private KeycloakRealm() {}

    /** The console's access tokens last 5 s, so that a test sees them renewed. */
    static String json(String consoleUrl) {
        String users = Stream.of(
                        user("ann", "muster-writer", "operators"),
                        user("leaver", "muster-writer", "operators"),
                        user("reader", "muster-reader", "operators"),
                        user("builder", "muster-writer", "builders"),
                        user("outsider", "muster-writer", "sales"),
                        user("guest", "visitor", "operators"),
                        user("admin", "user-manager", "sales"))
                .collect(joining(", "));
        return """
                {"realm": "%1$s", "enabled": true, "revokeRefreshToken": true,
                 "roles": {"realm": [{"name": "muster-writer"}, {"name": "muster-reader"}, {"name": "visitor"},
                   {"name": "user-manager", "composite": true, "composites": {"client": {"realm-management": ["manage-users"]}}}]},
                 "groups": [{"id": "operators", "name": "operators"}, {"id": "builders", "name": "builders"}, {"name": "sales"}],
                 "clients": [
                   {"clientId": "muster-console", "secret": "%2$s", "redirectUris": ["%3$s/console/sign-in/callback"],
                    "attributes": {"pkce.code.challenge.method": "S256", "access.token.lifespan": "5"}, "protocolMappers": %4$s},
                   {"clientId": "script", "publicClient": true, "directAccessGrantsEnabled": true, "protocolMappers": %4$s},
                   {"clientId": "another-application", "publicClient": true, "directAccessGrantsEnabled": true}],
                 "users": [%5$s]}""".formatted(NAME, CLIENT_SECRET, consoleUrl, MAPPERS, users);
    }

    /** Keycloak asks a user without an address and both names for them at the first sign-in. */
    private static String user(String name, String role, String group) {
        return """
                {"id": "%1$s", "username": "%1$s", "enabled": true, "email": "%1$s@example.com", "firstName": "A", "lastName": "B",
                 "credentials": [{"type": "password", "value": "%2$s"}], "realmRoles": ["%3$s"], "groups": ["/%4$s"]}""".formatted(name, PASSWORD, role, group);
    }
}
