package io.muster.clouds.maas;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import io.muster.clouds.common.calls.Call;
import io.muster.clouds.common.calls.ExpiringCache;
import io.muster.clouds.common.calls.HttpCalls;
import io.muster.clouds.common.calls.Refusal;
import io.muster.clouds.common.calls.Reply;
import io.muster.clouds.common.calls.Url;
import io.muster.clouds.common.calls.WireJson;
import io.muster.core.diagnosis.Operation;
import io.muster.provisioning.cloud.Permit;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Signs and sends one account's calls. */
final class Api implements AutoCloseable {
    private static final Duration USER_KEPT = Duration.ofMinutes(10);

    /** The only 404s that are MAAS's own word about a thing. Any other may come from a wrong URL or a proxy. */
    private static final Pattern TELLING_404 = Pattern.compile("matches the given query|already in use|is within the");

    /** A user who is not local has rights by roles, which this does not show. */
    record User(
            String username,
            @JsonProperty("is_superuser") boolean administrator,
            @JsonProperty("is_local") @Nullable Boolean local) {
        boolean isSurelyNoAdministrator() {
            return !administrator && !Boolean.FALSE.equals(local);
        }
    }

    private record Login(User user, Instant at) {}

    private final MaasConnector account;
    private final Supplier<UUID> nonces;
    private final HttpCalls http;
    private final ExpiringCache<ApiKey, Login> logins;

    Api(MaasConnector account, Permit permit, Supplier<UUID> nonces) {
        this.account = account;
        this.nonces = nonces;
        http = new HttpCalls(account.calls(), permit, Api::refusal);
        logins = new ExpiringCache<>(account.calls().clock(), login -> USER_KEPT, error -> Duration.ZERO);
    }

    /** A key needs no login, but this proves it and says whose it is. */
    User user() {
        Supplier<Login> ask =
                () -> new Login(get(Operation.AUTHENTICATE, url("users").query("op", "whoami"), User.class), now());
        return logins.get(account.key(), ask).user();
    }

    /** Another user can neither see nor annotate this one's nodes, so the user is part of it. */
    String identity() {
        return account.url() + " as " + user().username();
    }

    void forgetUser(Instant knownBefore) {
        logins.forget(login -> !login.at().isAfter(knownBefore));
    }

    /** Every route ends in a slash, except that of a single partition, which must not. */
    Url url(String... segments) {
        Url bare = account.url().path("api", "2.0").path(segments);
        return segments.length > 2 && segments[segments.length - 2].equals("partition") ? bare : bare.path("");
    }

    String text(Operation operation, Url url) {
        return send(Call.of(operation, "GET", url)).text();
    }

    <T> T get(Operation operation, Url url, Class<T> type) {
        return send(Call.of(operation, "GET", url)).json(type);
    }

    /** The machines that have any of these values. Lists have no pages, and a node that is gone is no error. */
    List<Node> machines(Operation operation, String filter, Collection<String> values) {
        Url url = url("machines");
        for (String value : values) {
            url = url.query(filter, value);
        }
        return http.list(Call.of(operation, "GET", url), this::sign, Node[].class);
    }

    List<Node> ownNodes() {
        return machines(Operation.OBSERVE, "owner", List.of(user().username()));
    }

    Optional<Node> machineCalled(Operation operation, String hostname) {
        return machines(operation, "hostname", List.of(hostname)).stream()
                .filter(node -> node.hostname().equals(hostname))
                .findFirst();
    }

    Optional<Node> machine(Operation operation, String systemId) {
        return machines(operation, "id", List.of(systemId)).stream()
                .filter(node -> node.id().equals(systemId))
                .findFirst();
    }

    /** The node that is allocated under this token right now, and has not been handed back; if an id is given, only that node. */
    Optional<Node> allocatedTo(Operation operation, String token, @Nullable String systemId) {
        return Stream.of(get(
                        operation, url("machines").query("agent_name", token).query("id", systemId), Node[].class))
                .filter(node -> !Marks.isRevoked(node, token))
                .filter(node ->
                        node.owner() != null && (systemId == null || node.id().equals(systemId)))
                .findFirst();
    }

    Reply write(Operation operation, Change change, String... secrets) {
        return send(new Call(
                operation,
                change.method(),
                url(change.path().toArray(String[]::new)).query("op", change.op()),
                Map.of("Accept", "application/json"),
                change.method().equals("DELETE")
                        ? null
                        : new Call.Body("application/x-www-form-urlencoded", change.form()),
                List.of(secrets)));
    }

    @Override
    public void close() {
        http.close();
    }

    private Reply send(Call call) {
        return http.send(call, this::sign);
    }

    private Call sign(Call call) {
        return account.key().sign(call, nonces.get(), now());
    }

    private Instant now() {
        return account.calls().clock().instant();
    }

    /** An error is plain text, or a form's complaints by field. */
    private static Optional<Refusal> refusal(Reply reply) {
        String text = reply.text().strip();
        if (text.isEmpty()
                || text.startsWith("<")
                || (reply.status() == 404 && !TELLING_404.matcher(text).find())) {
            return Optional.empty();
        }
        String complaints = WireJson.read(text, JsonNode.class).stream()
                .flatMap(body -> body.properties().stream())
                .filter(field -> field.getValue().isArray())
                .map(field -> (field.getKey().equals("__all__") ? "" : field.getKey() + ": ")
                        + field.getValue().valueStream().map(JsonNode::asText).collect(joining(" ")))
                .collect(joining(" "));
        return Optional.of(new Refusal(null, complaints.isEmpty() ? text : complaints));
    }
}
