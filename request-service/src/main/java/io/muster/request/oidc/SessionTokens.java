package io.muster.request.oidc;

import org.jspecify.annotations.Nullable;

/** What a session of the console stands for. Only a sign-in at the issuer gives the two tokens with which {@code access} is renewed. */
public record SessionTokens(
        String access, @Nullable String id, @Nullable String refresh) {

    public static SessionTokens pasted(String token) {
        return new SessionTokens(token, null, null);
    }

    @Override
    public String toString() {
        return "(tokens)";
    }
}
