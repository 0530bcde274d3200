package io.muster.cli.backup;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What differs between the log and the clouds, and what a resume would delete.
 *
 * @param strays those that no one machine can take
 * @param gone machines whose instance the cloud no longer shows
 * @param unmarked machines whose instance has lost Muster's marks, as after a {@code forget}
 * @param deletes machines whose instance is to be deleted
 * @param expiring machines whose {@code ttl} ends within a day
 * @param open machines with an attempt that the cloud knows by its token, and that go on by themselves
 * @param toCreate machines that have no instance, and no stray
 */
public record RestoreReport(
        List<String> paused,
        List<Unchecked> unchecked,
        List<Adoption> adoptions,
        List<Stray> strays,
        List<Instance> gone,
        List<Instance> unmarked,
        List<Instance> deletes,
        List<Expiry> expiring,
        List<String> open,
        List<String> toCreate) {

    public record Unchecked(String account, String why) {
        String describe() {
            return "account " + account + " could not be compared: " + why;
        }
    }

    public record Adoption(String machine, String uid, String account, String instanceId, String command) {}

    /** It may have been made for one of the {@code machines}. */
    @JsonInclude(JsonInclude.Include.ALWAYS)
    public record Stray(
            String account, String instanceId, @Nullable String name, List<String> machines) {}

    @JsonInclude(JsonInclude.Include.ALWAYS)
    public record Instance(
            String machine, String account, @Nullable String instanceId) {}

    public record Expiry(String machine, Instant expiresAt) {}
}
