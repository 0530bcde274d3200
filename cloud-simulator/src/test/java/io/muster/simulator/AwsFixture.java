package io.muster.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.simulator.aws.Aws;
import io.muster.simulator.aws.control.AwsAct;
import io.muster.simulator.aws.control.AwsLedger;
import io.muster.simulator.aws.control.AwsSettings;
import io.muster.simulator.aws.iam.User;
import io.muster.simulator.control.CloudControl;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A client of the Query protocol that signs for itself. */
abstract class AwsFixture extends SimulatorFixture {
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmssX").withZone(ZoneOffset.UTC);

    record Caller(String keyId, String secret, String token) {
        static Caller of(User user) {
            return new Caller(user.keyId(), user.secret(), null);
        }
    }

    record Answer(int status, String body) {
        List<String> all(String element) {
            return Pattern.compile("<" + element + ">([^<]*)<")
                    .matcher(body)
                    .results()
                    .map(found -> found.group(1))
                    .toList();
        }

        String first(String element) {
            assertThat(all(element)).as("%s in %s", element, body).isNotEmpty();
            return all(element).get(0);
        }

        String error() {
            return status + " " + first("Code");
        }
    }

    CloudControl<AwsLedger, AwsAct> cloud;
    Caller caller = Caller.of(User.ADMIN);
    Duration skew = Duration.ZERO;

    @Override
    void connect(SimulatorClient controls) {
        cloud = controls.control(Aws.KIND);
        cloud.set(AwsSettings.RATE_LIMIT_PERCENT, 0);
    }

    Answer run(String more) {
        return ec2("RunInstances&MinCount=1&MaxCount=1&InstanceType=t3.small&ImageId="
                + cloud.ledger().images().get(0).id() + more);
    }

    /** Launches an instance and lets its build end. */
    String build(String more) {
        String id = run(more).first("instanceId");
        pass(1000);
        return id;
    }

    Answer describe(String id) {
        return ec2("DescribeInstances&InstanceId.1=" + id);
    }

    void pass(long millis) {
        clock.advance(Duration.ofMillis(millis));
    }

    Answer ec2(String action) {
        return send("ec2", "Version=2016-11-15&Action=" + action);
    }

    Answer sts(String action) {
        return send("sts", "Version=2011-06-15&Action=" + action);
    }

    private Answer send(String service, String body) {
        try {
            URI url = simulator.url(Aws.KIND);
            String stamp = STAMP.format(clock.instant().plus(skew));
            String scope = stamp.substring(0, 8) + "/us-east-1/" + service + "/aws4_request";
            String canonical = "POST\n/\n\nhost:" + url.getAuthority() + "\nx-amz-date:" + stamp
                    + "\n\nhost;x-amz-date\n" + sha256(body);
            byte[] key = ("AWS4" + caller.secret()).getBytes(UTF_8);
            for (String part : scope.split("/", -1)) {
                key = hmac(key, part);
            }
            byte[] signature = hmac(key, "AWS4-HMAC-SHA256\n" + stamp + "\n" + scope + "\n" + sha256(canonical));
            HttpRequest.Builder request = HttpRequest.newBuilder(url)
                    .header("X-Amz-Date", stamp)
                    .header(
                            "Authorization",
                            "AWS4-HMAC-SHA256 Credential=" + caller.keyId() + "/" + scope
                                    + ", SignedHeaders=host;x-amz-date, Signature="
                                    + HexFormat.of().formatHex(signature))
                    .POST(HttpRequest.BodyPublishers.ofString(body));
            if (caller.token() != null) {
                request.header("X-Amz-Security-Token", caller.token());
            }
            HttpResponse<String> response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
            return new Answer(response.statusCode(), response.body());
        } catch (IOException | InterruptedException | GeneralSecurityException e) {
            throw new AssertionError(e);
        }
    }

    private static String sha256(String text) throws GeneralSecurityException {
        return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    }

    private static byte[] hmac(byte[] key, String text) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(key, "HmacSHA256"));
        return mac.doFinal(text.getBytes(UTF_8));
    }
}
