package io.muster.simulator.maas;

import io.muster.simulator.cloud.Settings;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.http.Request;
import io.muster.simulator.maas.control.MaasSettings;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Checks OAuth 1.0 PLAINTEXT signatures. A key is {@code consumer-USER:token-USER:SECRET}. */
final class OAuth {
    private static final Pattern PARAMETER = Pattern.compile("(oauth_\\w+)=\"?([^\",]*)");
    private static final List<String> USERS = List.of(Maas.USER, "operator", "guest");
    private static final int OLDEST_SECONDS = 300;
    private static final int NONCES_KEPT = 100_000;

    record User(String name) {
        boolean isAdministrator() {
            return !name.equals("guest");
        }

        boolean mayUse(Node node) {
            return isAdministrator() || node.owner == null || node.owner.equals(name);
        }
    }

    private final Settings settings;
    private final Set<String> nonces = new LinkedHashSet<>();

    OAuth(Settings settings) {
        this.settings = settings;
    }

    String apiKey(String user) {
        return "consumer-" + user + ":token-" + user + ":" + settings.get(MaasSettings.TOKEN_SECRET);
    }

    User authenticate(Request request, Instant now) {
        String header = request.header("Authorization")
                .filter(value -> value.startsWith("OAuth "))
                .orElseThrow(() -> new Refusal(401, "Forbidden"));
        Map<String, String> given = new HashMap<>();
        PARAMETER.matcher(header).results().forEach(each -> given.put(each.group(1), Form.decode(each.group(2))));
        UnaryOperator<String> parameter = name -> Optional.ofNullable(given.get("oauth_" + name))
                .orElseThrow(() -> new Refusal(400, "'Bad Request: Missing parameter: oauth_" + name + "'"));
        String consumer = parameter.apply("consumer_key");
        String user = USERS.stream()
                .filter(name -> consumer.equals("consumer-" + name))
                .findFirst()
                .orElseThrow(() -> new Refusal(401, "Authorization Error: Invalid API key."));
        if (!parameter.apply("token").equals("token-" + user)) {
            throw unauthorized("Invalid access token: " + parameter.apply("token"));
        }
        checkFreshness(parameter.apply("timestamp"), user, parameter.apply("nonce"), now);
        if (!parameter.apply("signature_method").equals("PLAINTEXT")
                || !Form.decode(parameter.apply("signature")).equals("&" + settings.get(MaasSettings.TOKEN_SECRET))) {
            throw unauthorized("Invalid signature.");
        }
        return new User(user);
    }

    private void checkFreshness(String timestamp, String user, String nonce, Instant now) {
        if (!timestamp.matches("[0-9]{1,18}") || now.getEpochSecond() - Long.parseLong(timestamp) > OLDEST_SECONDS) {
            throw unauthorized("Expired timestamp: given " + timestamp + " and now " + now.getEpochSecond()
                    + " has a greater difference than threshold " + OLDEST_SECONDS);
        }
        if (!nonces.add(user + " " + nonce)) {
            throw unauthorized("Nonce already used: " + nonce);
        }
        if (nonces.size() > NONCES_KEPT) {
            nonces.remove(nonces.iterator().next());
        }
    }

    private static Refusal unauthorized(String reason) {
        return new Refusal(401, "Authorization Error: '" + reason + "'");
    }
}
