package io.muster.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.muster.simulator.http.SelfSigned;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.interfaces.RSAPublicKey;
import java.time.Instant;
import java.util.Base64;
import java.util.stream.Stream;

/** As much of an OpenID Connect issuer as a service needs: discovery, one key, and tokens signed with it. */
final class LoopbackIssuer implements AutoCloseable {
    final SelfSigned identity = SelfSigned.generate("127.0.0.1", "EC");
    final String url;

    private final HttpsServer server =
            HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final KeyPair keys = KeyPairGenerator.getInstance("RSA").generateKeyPair();
    private volatile boolean answering;

    /** It answers 503 until it is opened. */
    LoopbackIssuer() throws IOException, GeneralSecurityException {
        url = "https://127.0.0.1:" + server.getAddress().getPort() + "/realm";
        serve("/realm/.well-known/openid-configuration", """
                {"issuer": "%1$s", "jwks_uri": "%1$s/keys"}""".formatted(url));
        serve("/realm/keys", """
                {"keys": [{"kty": "RSA", "kid": "one", "use": "sig", "e": "AQAB", "n": "%s"}]}""".formatted(
                        encode(((RSAPublicKey) keys.getPublic()).getModulus().toByteArray())));
        server.setHttpsConfigurator(new HttpsConfigurator(identity.serverContext()));
        server.start();
    }

    void open() {
        answering = true;
    }

    /** Those of a token for Muster that is good for an hour. */
    ObjectNode claims(String user, String... roles) {
        long now = Instant.now().getEpochSecond();
        ObjectNode claims = ((ObjectNode) Stack.parse("{}"))
                .put("iss", url)
                .put("aud", "muster")
                .put("sub", "id-of-" + user)
                .put("preferred_username", user)
                .put("iat", now - 600)
                .put("exp", now + 3600);
        Stream.of(roles).forEach(claims.withObject("/realm_access").putArray("roles")::add);
        return claims;
    }

    String sign(ObjectNode claims) throws GeneralSecurityException {
        String content = encode("{\"alg\": \"RS256\", \"kid\": \"one\"}".getBytes(UTF_8)) + "."
                + encode(claims.toString().getBytes(UTF_8));
        Signature signature = Signature.getInstance("SHA256withRSA");
        signature.initSign(keys.getPrivate());
        signature.update(content.getBytes(UTF_8));
        return content + "." + encode(signature.sign());
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void serve(String path, String json) {
        server.createContext(path, exchange -> {
            exchange.getResponseHeaders().add("Content-Type", "application/json");
            exchange.sendResponseHeaders(answering ? 200 : 503, 0);
            exchange.getResponseBody().write((answering ? json : "{}").getBytes(UTF_8));
            exchange.close();
        });
    }

    private static String encode(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}
