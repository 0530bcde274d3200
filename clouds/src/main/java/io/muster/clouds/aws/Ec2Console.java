package io.muster.clouds.aws;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.muster.core.diagnosis.Operation;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.SerialConsole;
import java.util.Base64;

/** Reads what an instance has printed on its serial port. */
record Ec2Console(Api api, Instances instances) implements SerialConsole {
    private static final SdkCall CALL = SdkCall.read(Operation.OBSERVE, "GetConsoleOutput");

    /** Only a Nitro instance gives its latest output. Every instance gives what was saved soon after its last boot or stop. */
    @Override
    public String read(Job job) {
        String id = instances.required(job).id();
        try {
            String latest = output(id, true);
            if (!latest.isEmpty()) {
                return latest;
            }
        } catch (CloudException e) {
            if (!"UnsupportedOperation".equals(e.error().code())) {
                throw e;
            }
        }
        return output(id, false);
    }

    private String output(String id, boolean latest) {
        String encoded = api.send(
                        CALL,
                        (ec2, signed) -> ec2.getConsoleOutput(request -> request.overrideConfiguration(signed)
                                .instanceId(id)
                                .latest(latest)))
                .output();
        try {
            return new String(Base64.getMimeDecoder().decode(requireNonNullElse(encoded, "")), UTF_8);
        } catch (IllegalArgumentException e) {
            throw CALL.malformed("output that is not base64");
        }
    }
}
