package io.muster.clouds.aws;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.muster.clouds.common.calls.Call;
import io.muster.clouds.common.calls.Confidential;
import io.muster.clouds.common.calls.ExpiringCache;
import io.muster.clouds.common.calls.HttpCalls;
import io.muster.clouds.common.calls.Url;
import io.muster.core.diagnosis.Operation;
import io.muster.core.json.Json;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Permit;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;
import software.amazon.awssdk.http.auth.spi.signer.HttpSigner;

/** Reads the values of EC2's quotas from AWS's Service Quotas. It is one request in JSON, for which the SDK's signer is enough. */
final class ServiceQuotas implements AutoCloseable {
    /** A policy may not allow the read, or the network may not reach the service. Then it is seldom tried again. */
    private static final Duration FAILURE_MEMORY = Duration.ofMinutes(10);

    private static final String TARGET_HEADER = "X-Amz-Target";
    private static final String TARGET = "ServiceQuotasV20190624.GetServiceQuota";

    record Question(
            @JsonProperty("ServiceCode") String service,
            @JsonProperty("QuotaCode") String code) {}

    record Answer(@JsonProperty("Quota") Quota quota) {}

    record Quota(@JsonProperty("Value") Double value) {}

    private final AwsConnector account;
    private final Api api;
    private final HttpCalls http;
    private final ExpiringCache<String, Optional<Long>> values;

    ServiceQuotas(AwsConnector account, Permit permit, Api api) {
        this.account = account;
        this.api = api;
        http = new HttpCalls(account.calls(), permit, reply -> Optional.empty());
        values = new ExpiringCache<>(
                account.calls().clock(),
                value -> value.isPresent() ? Duration.ZERO : FAILURE_MEMORY,
                error -> Duration.ZERO);
    }

    /** Empty if the service gives none, for whatever reason. */
    Optional<Long> valueOf(String code) {
        AwsCredentials keys = api.keys();
        return values.get(code, () -> {
            try {
                return Optional.of(http.send(signed(code, keys))
                                .json(Answer.class)
                                .quota()
                                .value()
                                .longValue())
                        .filter(value -> value >= 0);
            } catch (CloudException noFigure) {
                return Optional.empty();
            }
        });
    }

    @Override
    public void close() {
        http.close();
    }

    private Call signed(String code, AwsCredentials keys) {
        Url url = account.endpoints().ofQuotas().path("");
        String body = Json.write(new Question("ec2", code));
        SdkHttpRequest request = AwsV4HttpSigner.create()
                .sign(signing -> signing.identity(keys)
                        .request(SdkHttpRequest.builder()
                                .method(SdkHttpMethod.POST)
                                .uri(URI.create(url.toString()))
                                .putHeader(TARGET_HEADER, TARGET)
                                .build())
                        .payload(ContentStreamProvider.fromUtf8String(body))
                        .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, "servicequotas")
                        .putProperty(AwsV4HttpSigner.REGION_NAME, account.region())
                        .putProperty(
                                HttpSigner.SIGNING_CLOCK,
                                Clock.fixed(account.calls().clock().instant(), ZoneOffset.UTC)))
                .request();
        Map<String, String> headers = new HashMap<>();
        request.forEachHeader((name, all) -> headers.put(name, all.get(0)));
        // The client sets it.
        headers.remove("Host");
        return new Call(
                Operation.OBSERVE,
                "POST",
                url,
                headers,
                new Call.Body("application/x-amz-json-1.1", new Confidential(body)),
                List.of());
    }
}
