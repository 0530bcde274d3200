package io.muster.simulator.aws.iam;

import io.muster.simulator.aws.control.AwsSettings;
import io.muster.simulator.aws.query.Service;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.http.Request;
import io.muster.simulator.store.Index;
import io.muster.simulator.store.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Access keys, long-lived and of sessions, and the check of a request against them. */
public final class Keys {
    private static final Duration GREATEST_SKEW = Duration.ofMinutes(15);

    /** An expired key is told from an unknown one for this long. */
    private static final Duration EXPIRED_MEMORY = Duration.ofDays(1);

    record Key(
            String id,
            String secret,
            String arn,
            boolean active,
            @Nullable Session session) {}

    record Session(String token, Instant expires) {}

    private final Site site;
    private final Table<Key> keys;
    private final Index<Instant, Key> byExpiry;

    public Keys(Site site) {
        this.site = site;
        keys = site.store().table("keys", Key.class);
        byExpiry = keys.index(key -> Stream.ofNullable(key.session()).map(Session::expires));
    }

    public void seed() {
        Stream.of(User.values()).forEach(user -> save(new Key(user.keyId(), user.secret(), user.arn(), true, null)));
    }

    public void advanceTo(Instant now) {
        byExpiry.drainUpTo(now.minus(EXPIRED_MEMORY), key -> keys.remove(key.id()));
    }

    public String setActive(String id, boolean active) {
        Key key = keys.find(id).orElseThrow(() -> new Refusal(404, "There is no access key " + id));
        return save(new Key(id, key.secret(), key.arn(), active, key.session())).id();
    }

    public void expireSessions(Instant now) {
        for (Key key : keys.oldestFirst().toList()) {
            if (key.session() != null) {
                save(new Key(
                        key.id(),
                        key.secret(),
                        key.arn(),
                        key.active(),
                        new Session(key.session().token(), now)));
            }
        }
    }

    Key issue(String arn, Instant expires) {
        String id = "SIMULATEDSESSION" + site.counters().increment("sessions");
        return save(new Key(id, site.newUuid(), arn, true, new Session(site.newUuid(), expires)));
    }

    /** Returns the caller's ARN. */
    public String authenticate(Request request, Service service, Instant now) {
        Signature signature = Signature.of(request)
                .orElseThrow(() -> request.header("Authorization").isEmpty()
                        ? refusal(service, "MissingAuthenticationToken", "Request is missing Authentication Token")
                        : refusal(
                                service,
                                "IncompleteSignature",
                                "The request signature does not conform to AWS standards."));
        String token = request.header("X-Amz-Security-Token").orElse(null);
        Key key = keys.find(signature.keyId())
                .filter(each -> each.active()
                        && Objects.equals(
                                token,
                                each.session() == null ? null : each.session().token()))
                .orElseThrow(() -> refusal(
                        service, "InvalidClientTokenId", "The security token included in the request is invalid."));
        if (!signature.region().equals(AwsSettings.REGION)
                || !signature.service().equals(service.id())) {
            throw refusal(service, "SignatureDoesNotMatch", "Credential should be scoped to a valid region.");
        }
        if (!signature.wasMadeWith(key.secret())) {
            throw refusal(
                    service,
                    "SignatureDoesNotMatch",
                    "The request signature we calculated does not match the signature you provided. Check your AWS Secret Access Key and signing method.");
        }
        if (Duration.between(signature.time().orElseThrow(), now).abs().compareTo(GREATEST_SKEW) > 0) {
            throw expired(service, "SignatureDoesNotMatch", "Signature expired: it is more than 15 min. from " + now);
        }
        if (key.session() != null && !now.isBefore(key.session().expires())) {
            throw expired(service, "ExpiredToken", "The security token included in the request is expired");
        }
        return key.arn();
    }

    /** STS says what is wrong, and EC2 does not. */
    private static Refusal refusal(Service service, String stsCode, String stsMessage) {
        return service == Service.STS
                ? new Refusal(403, stsCode, stsMessage)
                : new Refusal(401, "AuthFailure", "AWS was not able to validate the provided access credentials");
    }

    private static Refusal expired(Service service, String stsCode, String stsMessage) {
        return service == Service.STS
                ? new Refusal(403, stsCode, stsMessage)
                : new Refusal(400, "RequestExpired", "Request has expired.");
    }

    private Key save(Key key) {
        return keys.put(key.id(), key);
    }
}
