package io.muster.provisioning.cloud;

import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.lifecycle.Machine;
import io.muster.core.spec.Build;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Placeholders;
import io.muster.core.spec.ReadyUrls;
import io.muster.core.spec.Secret;
import io.muster.core.spec.Vault;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Opens the secrets of specs, and fills in their user data.
 *
 * @param publicUrl where instances reach Muster, if that has been set
 */
public record SpecSecrets(Vault vault, @Nullable String publicUrl) {

    /** It throws a {@link CloudException} for one that was sealed with another key, or needs a setting that is missing. */
    public String open(Secret secret, Machine machine, MachineSpec spec, Operation operation) {
        String text = vault.open(secret)
                .orElseThrow(() -> CloudException.of(
                        Finding.WRONG_KEY,
                        operation,
                        "The spec's secrets were sealed with another key than this provisioner's."));
        if (!spec.build().expand() || !secret.equals(spec.build().userData())) {
            return text;
        }
        return Placeholders.fill(
                text,
                machine.name(),
                machine.order().uid(),
                () -> readyUrl(machine)
                        .orElseThrow(() -> CloudException.of(
                                Finding.NO_PUBLIC_URL,
                                operation,
                                "${muster.readyUrl} needs MUSTER_PUBLIC_URL, which this provisioner lacks.")));
    }

    /** All that an error about the machine must not repeat. */
    public List<String> toConceal(Machine machine) {
        Build build = machine.activeSpec().build();
        Stream<String> proof =
                Stream.of(machine.order().uid()).filter(any -> build.expand()).map(uid -> ReadyUrls.proof(vault, uid));
        return Stream.concat(build.secrets().flatMap(secret -> vault.open(secret).stream()), proof)
                .toList();
    }

    private Optional<String> readyUrl(Machine machine) {
        return Optional.ofNullable(publicUrl)
                .map(base -> ReadyUrls.of(
                        base, vault, machine.name(), machine.order().uid()));
    }
}
