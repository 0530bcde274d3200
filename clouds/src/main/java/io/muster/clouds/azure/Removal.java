package io.muster.clouds.azure;

import io.muster.clouds.common.calls.Call;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Operation;
import io.muster.core.lifecycle.Warrant;
import io.muster.core.spec.Build;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.Sighting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Deletes the VM, and then by name whatever did not go with it. Each part waits for the one that uses it, so a PUT that
 * lands late either finds its NIC or address gone, or keeps that from being deleted and is seen next time.
 */
record Removal(Arm arm, Writes writes) {
    private static final Pattern RESERVED_SECONDS = Pattern.compile("(\\d{1,4}) seconds");
    private static final Duration USUAL_RESERVATION = Duration.ofMinutes(3);
    /** Azure says how long a reservation is, and not how much of it is left. */
    private static final int TRIES_A_RESERVATION = 6;

    boolean remove(Job job, Warrant warrant) {
        Marks marks = Marks.of(arm.account(), job);
        List<Part> chain = new ArrayList<>(marks.inOrderOfMaking(job.spec().build()));
        Collections.reverse(chain);
        if (!warrant.coversInstance()
                && marks.read(arm, Operation.DESTROY, chain.remove(0)).isPresent()) {
            return true;
        }
        if (deleteFirst(marks, chain)) {
            return true;
        }
        boolean found = false;
        for (Part disk : warrant.coversData() ? marks.disks(job) : List.<Part>of()) {
            found |= delete(marks, disk);
        }
        return found;
    }

    List<String> leftovers(Job job) {
        Marks marks = Marks.of(arm.account(), job);
        Build build = job.spec().build();
        return Stream.concat(marks.disks(job).stream(), marks.inOrderOfMaking(build).stream())
                .filter(part -> part.kind() != Part.Kind.VM)
                .filter(part -> marks.read(arm, Operation.OBSERVE, part)
                        .filter(found -> !found.isDeleting())
                        .isPresent())
                .map(part -> part.kind().noun + " " + part.name())
                .toList();
    }

    /** A latecomer may be a lone NIC or address. Each sweep takes its next part. */
    void discard(Sighting sighting) {
        Marks marks = Marks.of(arm.account(), sighting);
        deleteFirst(marks, marks.chain());
    }

    private boolean deleteFirst(Marks marks, List<Part> chain) {
        return chain.stream().anyMatch(this::isTooEarly) || chain.stream().anyMatch(part -> delete(marks, part));
    }

    /** Returns whether the part may still be there. */
    private boolean delete(Marks marks, Part part) {
        if (isTooEarly(part)) {
            return true;
        }
        Optional<Resource> found = marks.read(arm, Operation.DESTROY, part);
        found.ifPresent(resource -> deleteShown(marks, part, resource));
        return found.isPresent();
    }

    /** For a part that a read has just shown to be the attempt's. */
    void deleteShown(Marks marks, Part part, Resource resource) {
        if (!mustWait(marks, part, resource)) {
            ManagedDisks.checkNoneGoesWith(arm, resource);
            send(marks, part);
        }
    }

    private boolean isTooEarly(Part part) {
        return writes.lastWasDelete(part) && writes.isQuiet(part);
    }

    /** A VM's delete cancels whatever it is doing. Network refuses a delete until its own operation has ended. */
    private boolean mustWait(Marks marks, Part part, Resource resource) {
        if (resource.isDeleting()
                || (part.kind() != Part.Kind.VM && resource.state().equals("updating"))
                || marks.part(Part.Kind.VM).id().equalsIgnoreCase(resource.managedBy())) {
            return true;
        }
        if (!writes.lastWasDelete(part)) {
            return false;
        }
        boolean running = writes.isRunning(part);
        writes.raiseFailure(part, List.of());
        return running;
    }

    private void send(Marks marks, Part part) {
        try {
            writes.send(part, Call.of(Operation.DESTROY, "DELETE", part.url(arm)));
        } catch (CloudException e) {
            CloudError error = e.error();
            if ("NicReservedForAnotherVm".equalsIgnoreCase(error.code())) {
                Matcher said = RESERVED_SECONDS.matcher(error.message());
                Duration reservation =
                        said.find() ? Duration.ofSeconds(Long.parseLong(said.group(1))) : USUAL_RESERVATION;
                writes.postponeDelete(part, reservation.dividedBy(TRIES_A_RESERVATION));
            } else if (!"NicInUse".equalsIgnoreCase(error.code())
                    || !error.message().contains("/virtualMachines/" + marks.vmName())) {
                throw e;
            }
        }
    }
}
