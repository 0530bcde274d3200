package io.muster.provisioning.observing;

import static java.util.stream.Collectors.toSet;

import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.lifecycle.ClosedAttempt;
import io.muster.core.text.Texts;
import io.muster.provisioning.cloud.Adoption;
import io.muster.provisioning.cloud.Cloud;
import io.muster.provisioning.cloud.CloudException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Tells whose an instance is, by its marks and by what the log says of them. It may block, so it is asked like a cloud. */
public record Ownership(@Nullable String installation, TokenIndex index) {

    public static Adoption adoption(Cloud cloud) {
        return cloud.adoption().orElseThrow(CloudException.cannot("adopt an instance"));
    }

    /** By id, why each of the instances that cannot be adopted cannot, as the end of a sentence. */
    public Map<String, String> taken(List<Adoption.Candidate> instances) {
        Set<String> tokens = instances.stream()
                .map(Adoption.Candidate::token)
                .filter(token -> !token.isEmpty())
                .collect(toSet());
        Map<String, Optional<ClosedAttempt>> known = tokens.isEmpty() ? Map.of() : index.lookUp(tokens);
        Map<String, String> taken = new TreeMap<>();
        for (Adoption.Candidate instance : instances) {
            Optional<ClosedAttempt> closed = known.getOrDefault(instance.token(), Optional.empty());
            if (instance.installation() != null && !instance.installation().equals(installation)) {
                taken.put(
                        instance.id(),
                        "it has the mark of another installation of Muster, " + Texts.quoted(instance.installation()));
            } else if (known.containsKey(instance.token()) && closed.isEmpty()) {
                taken.put(instance.id(), "another machine has it");
            } else if (closed.filter(ClosedAttempt::allowsSweep).isPresent()) {
                taken.put(
                        instance.id(),
                        "it is left over from machine `" + closed.get().name() + "`, and is to be deleted");
            }
        }
        return taken;
    }

    /**
     * The instance, if it is free or has {@code ownToken} already.
     *
     * @throws CloudException if it is not
     */
    public Adoption.Found claimable(Adoption adoption, String id, @Nullable String ownToken) {
        Adoption.Found found = adoption.inspect(id)
                .orElseThrow(() -> CloudException.of(
                        Finding.NOT_FOUND,
                        Operation.CREATE,
                        "There is no instance " + Texts.quoted(id) + " to adopt."));
        String why = found.candidate().token().equals(ownToken)
                ? null
                : taken(List.of(found.candidate())).get(found.candidate().id());
        if (why != null) {
            throw Adoption.refusal(id, why);
        }
        return found;
    }
}
