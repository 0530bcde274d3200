package io.muster.clouds.openstack;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.muster.clouds.common.calls.Reply;
import io.muster.clouds.common.calls.Url;
import io.muster.core.diagnosis.Operation;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.SerialConsole;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the log that a server's host keeps of its serial console. */
record ServerConsole(Api nova) implements SerialConsole {
    private static final int MOST_LINES = 2000;

    record Ask(@JsonProperty("os-getConsoleOutput") Tail tail) {}

    record Tail(int length) {}

    record Answer(@Nullable String output) {}

    @Override
    public String read(Job job) {
        Url action = nova.url(Operation.OBSERVE, "servers", requireNonNull(job.instanceId()), "action");
        try {
            Reply reply = nova.post(Operation.OBSERVE, action, new Ask(new Tail(MOST_LINES)));
            return requireNonNullElse(reply.json(Answer.class).output(), "");
        } catch (CloudException e) {
            // That is Nova's answer for a server that is on no host, since it is being scheduled or is shelved.
            if (Objects.equals(e.error().status(), 409)) {
                return "";
            }
            throw e;
        }
    }
}
