package io.muster.simulator.aws;

import io.muster.simulator.aws.control.AwsSettings;
import io.muster.simulator.aws.iam.Keys;
import io.muster.simulator.aws.query.Service;
import io.muster.simulator.cloud.Call;
import io.muster.simulator.cloud.Settings;
import io.muster.simulator.control.Setting;
import io.muster.simulator.http.Json;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.http.Reply;
import io.muster.simulator.http.Request;
import java.util.Map;
import java.util.Optional;

/** Service Quotas, which gives the limits on vCPUs. Its protocol is JSON. */
record QuotasApi(Keys keys, Settings settings) {
    static final String GET_QUOTA = "servicequotas.GetServiceQuota";

    /** The service has no word for unlimited. */
    private static final int HIGHEST = 1_000_000_000;

    private static final Map<String, Setting<Integer>> BY_CODE = Map.of(
            "L-1216C47A",
            AwsSettings.VCPUS,
            "L-34B43A08",
            AwsSettings.SPOT_VCPUS,
            "L-DB2E81BA",
            AwsSettings.GPU_VCPUS,
            "L-3819A6DF",
            AwsSettings.SPOT_GPU_VCPUS);

    static boolean isFor(Request request) {
        return request.header("X-Amz-Target").equals(Optional.of("ServiceQuotasV20190624.GetServiceQuota"));
    }

    Reply getQuota(Call call) {
        try {
            keys.authenticate(call.request(), Service.QUOTAS, call.now());
            if (!settings.get(AwsSettings.QUOTAS_READABLE)) {
                throw new Refusal(
                        400,
                        "AccessDeniedException",
                        "No identity-based policy allows the servicequotas:GetServiceQuota action");
            }
            String code = call.json().path("QuotaCode").asText();
            Setting<Integer> quota = BY_CODE.get(code);
            if (quota == null || !call.json().path("ServiceCode").asText().equals("ec2")) {
                throw new Refusal(
                        400,
                        "NoSuchResourceException",
                        "The request failed because the specified quota does not exist.");
            }
            int limit = settings.get(quota);
            return Reply.ok(Json.object(
                    "Quota", Map.of("ServiceCode", "ec2", "QuotaCode", code, "Unit", "None", "Value", (double)
                            (limit == Setting.UNLIMITED ? HIGHEST : limit))));
        } catch (Refusal refusal) {
            return Service.jsonError(refusal);
        }
    }
}
