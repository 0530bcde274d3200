package io.muster.simulator.aws;

import io.muster.simulator.aws.iam.Keys;
import io.muster.simulator.aws.query.Service;
import io.muster.simulator.cloud.Call;
import io.muster.simulator.http.Json;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.http.Reply;
import io.muster.simulator.http.Request;
import io.muster.simulator.store.Table;
import java.util.Map;
import java.util.Optional;

/** The parameters of Systems Manager, whose protocol is JSON. */
record SsmApi(Keys keys, Table<String> parameters) {
    static final String GET_PARAMETER = "ssm.GetParameter";

    static boolean isFor(Request request) {
        return request.header("X-Amz-Target").equals(Optional.of("AmazonSSM.GetParameter"));
    }

    Reply getParameter(Call call) {
        try {
            keys.authenticate(call.request(), Service.SSM, call.now());
            String name = call.json().path("Name").asText();
            String value = parameters.find(name).orElseThrow(() -> new Refusal(400, "ParameterNotFound", ""));
            return Reply.ok(
                    Json.object("Parameter", Map.of("Name", name, "Type", "String", "Value", value, "Version", 1)));
        } catch (Refusal refusal) {
            return Service.jsonError(refusal);
        }
    }
}
