package io.muster.provisioning.cloud;

import io.muster.core.event.Launch;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Secret;
import io.muster.core.spec.UserData;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One attempt, as an adapter needs it.
 *
 * @param instanceId null until the log names the instance
 * @param secrets opens the spec's secrets; it throws {@link CloudException} for one that was sealed with another key
 */
public record Job(
        String installation,
        String token,
        String name,
        MachineSpec spec,
        Launch launch,
        @Nullable String instanceId,
        Function<Secret, String> secrets) {

    public Job withSpec(MachineSpec other) {
        return new Job(installation, token, name, other, launch, instanceId, secrets);
    }

    public Optional<String> userDataInBase64() {
        return userData().map(text -> UserData.inBase64(text, spec.cloud()));
    }

    /** Every form of the user data that an error could repeat. */
    public List<String> userDataToConceal() {
        return Stream.concat(userData().stream(), userDataInBase64().stream()).toList();
    }

    public Optional<String> userData() {
        return Optional.ofNullable(spec.build().userData()).map(secrets);
    }
}
