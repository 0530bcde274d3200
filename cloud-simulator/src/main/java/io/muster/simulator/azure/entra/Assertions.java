package io.muster.simulator.azure.entra;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.simulator.azure.control.AzureSettings;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Json;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.http.SelfSigned;
import io.muster.simulator.store.Table;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.Signature;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.PSSParameterSpec;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/** Checks what an application offers in place of a secret: a JWT signed with its certificate, or another issuer's token. */
final class Assertions {
    private final Site site;
    /** As PEM, under both of the thumbprints that a JWT's header may give. */
    private final Table<String> certificates;

    Assertions(Site site) {
        this.site = site;
        certificates = site.store().table("certificates", String.class);
    }

    String trust(String pem) {
        try {
            byte[] encoded = SelfSigned.parse(pem).getEncoded();
            String thumbprint = thumbprint("SHA-256", encoded);
            certificates.put(thumbprint, pem);
            certificates.put(thumbprint("SHA-1", encoded), pem);
            return thumbprint;
        } catch (GeneralSecurityException e) {
            throw new IllegalArgumentException("pem must be a certificate", e);
        }
    }

    void verify(String assertion, String audience, Instant now) {
        if (assertion.equals(site.settings().get(AzureSettings.FEDERATED_TOKEN))) {
            return;
        }
        List<String> parts = List.of(assertion.split("\\.", -1));
        try {
            if (parts.size() != 3 || !isSigned(parts)) {
                throw refusal("AADSTS700027: Client assertion contains an invalid signature.");
            }
            checkClaims(json(parts.get(1)), audience, now);
        } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
            throw refusal("AADSTS50027: JWT token is invalid or malformed.");
        }
    }

    private boolean isSigned(List<String> parts) throws GeneralSecurityException, IOException {
        JsonNode header = json(parts.get(0));
        String thumbprint =
                header.path(header.has("x5t#S256") ? "x5t#S256" : "x5t").asText();
        Optional<String> pem = certificates.find(thumbprint.replace("=", ""));
        if (pem.isEmpty()) {
            return false;
        }
        boolean padded = header.path("alg").asText().equals("PS256");
        Signature signature = Signature.getInstance(padded ? "RSASSA-PSS" : "SHA256withRSA");
        if (padded) {
            signature.setParameter(new PSSParameterSpec("SHA-256", "MGF1", MGF1ParameterSpec.SHA256, 32, 1));
        }
        signature.initVerify(SelfSigned.parse(pem.get()).getPublicKey());
        signature.update((parts.get(0) + "." + parts.get(1)).getBytes(UTF_8));
        return signature.verify(Base64.getUrlDecoder().decode(parts.get(2)));
    }

    private static void checkClaims(JsonNode claims, String audience, Instant now) {
        if (!claims.path("iss").asText().equalsIgnoreCase(Entra.CLIENT)
                || !claims.path("sub").asText().equalsIgnoreCase(Entra.CLIENT)) {
            throw refusal("AADSTS700021: Client assertion application identifier doesn't match 'client_id' parameter.");
        }
        if (!claims.path("aud").asText().equalsIgnoreCase(audience)) {
            throw refusal("AADSTS700023: Client assertion audience claim does not match Realm issuer.");
        }
        long second = now.getEpochSecond();
        if (claims.path("nbf").asLong() > second || claims.path("exp").asLong() <= second) {
            throw refusal("AADSTS700024: Client assertion is not within its valid time range.");
        }
    }

    private static JsonNode json(String part) throws IOException {
        return Json.MAPPER.readTree(Base64.getUrlDecoder().decode(part));
    }

    private static String thumbprint(String digest, byte[] certificate) throws GeneralSecurityException {
        return Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(MessageDigest.getInstance(digest).digest(certificate));
    }

    private static Refusal refusal(String message) {
        return new Refusal(401, "invalid_client", message);
    }
}
