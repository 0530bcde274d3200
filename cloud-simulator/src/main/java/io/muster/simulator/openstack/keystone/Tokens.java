package io.muster.simulator.openstack.keystone;

import io.muster.simulator.cloud.Call;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.openstack.control.OpenStackSettings;
import io.muster.simulator.store.Index;
import io.muster.simulator.store.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/** Issues tokens and checks them for every service. */
public final class Tokens {
    /**
     * A token.
     *
     * @param secret what its holder logged in with; a change of that secret revokes the token
     * @param cachedUntil until when Nova takes it without asking Keystone
     */
    public record Token(
            String id,
            User user,
            Method method,
            String secret,
            Instant expires,
            Instant cachedUntil,
            boolean revoked) {}

    public enum Method {
        PASSWORD,
        APPLICATION_CREDENTIAL
    }

    private final Site site;
    private final Table<Token> tokens;
    private final Index<Instant, Token> byExpiry;

    public Tokens(Site site) {
        this.site = site;
        tokens = site.store().table("tokens", Token.class);
        byExpiry = tokens.index(token -> Stream.of(token.expires()));
    }

    static Refusal unauthorized() {
        return new Refusal(401, "The request you have made requires authentication.");
    }

    Token issue(User user, Method method, String secret, Instant now) {
        if (!secret.equals(currentSecret(method))) {
            throw unauthorized();
        }
        String id = "gAAAAA" + site.newUuid().replace("-", "");
        Instant expires = now.plus(site.settings().get(OpenStackSettings.TOKEN_LIFETIME));
        return tokens.put(id, new Token(id, user, method, secret, expires, now, false));
    }

    public User authenticate(Call call) {
        return presented(call)
                .filter(this::stands)
                .orElseThrow(Tokens::unauthorized)
                .user();
    }

    /** As Nova does it: a token that passed lately is not checked again. */
    public User authenticateWithCache(Call call) {
        Token token = presented(call).orElseThrow(Tokens::unauthorized);
        if (call.now().isBefore(token.cachedUntil())) {
            return token.user();
        }
        User user = authenticate(call);
        Duration cacheTime = site.settings().get(OpenStackSettings.TOKEN_CACHE_TIME);
        if (!cacheTime.isZero()) {
            update(token, call.now().plus(cacheTime), false);
        }
        return user;
    }

    /** Whether another service would take this call's token, when Nova passes it on. */
    public boolean passesElsewhere(Call call) {
        return presented(call).filter(this::stands).isPresent();
    }

    void revoke(String id) {
        Token token = tokens.find(id).orElseThrow(() -> new Refusal(404, "Could not recognize Fernet token"));
        update(token, token.cachedUntil(), true);
    }

    public void revokeAll() {
        tokens.oldestFirst().map(Token::id).toList().forEach(this::revoke);
    }

    public void advanceTo(Instant now) {
        byExpiry.drainUpTo(now, token -> tokens.remove(token.id()));
    }

    private void update(Token token, Instant cachedUntil, boolean revoked) {
        tokens.put(
                token.id(),
                new Token(
                        token.id(),
                        token.user(),
                        token.method(),
                        token.secret(),
                        token.expires(),
                        cachedUntil,
                        revoked));
    }

    private Optional<Token> presented(Call call) {
        return call.request().header("X-Auth-Token").flatMap(tokens::find);
    }

    private boolean stands(Token token) {
        return !token.revoked() && token.secret().equals(currentSecret(token.method()));
    }

    private String currentSecret(Method method) {
        return site.settings()
                .get(method == Method.PASSWORD ? OpenStackSettings.PASSWORD : OpenStackSettings.APPLICATION_SECRET);
    }
}
