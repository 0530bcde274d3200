package io.muster.clouds.azure;

import io.muster.core.diagnosis.Operation;
import io.muster.provisioning.cloud.BulkRemoval;
import io.muster.provisioning.cloud.Job;
import java.lang.annotation.Target;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Azure deletes one VM a request, so only the reads are shared. An attempt counts as gone once the lists of VMs, NICs and disks all lack
 * it, since any one of them can be wrong. An adopted VM is read by itself: its name holds no token, and may have passed to another.
 */
record VmBulkRemoval(Arm arm, Writes writes, Removal removal) implements BulkRemoval {
    @Override
    public Remover begin(List<Target> targets) {
        Map<String, Resource> vms = list(List.of(Part.Kind.VM));
        return (job, warrant) -> {
            Marks marks = Marks.of(arm.account(), job);
            Part part = marks.part(Part.Kind.VM);
            Resource vm = vms.get(part.id());
            if (vm == null
                    || marks.isAdopted()
                    || !job.token().equals(vm.tagMap().get(Marks.TOKEN))) {
                return removal.remove(job, warrant);
            }
            removal.deleteShown(marks, part, vm);
            return true;
        };
    }

    @Override
    public Remover follow(List<Target> targets) {
        Map<String, Resource> listed = list(List.of(Part.Kind.VM));
        List<Job> gone = targets.stream()
                .map(Target::job)
                .filter(job -> !listed.containsKey(vmOf(job).id()))
                .toList();
        listed.putAll(list(gone.stream()
                .flatMap(this::otherParts)
                .map(Part::kind)
                .distinct()
                .toList()));
        return (job, warrant) -> {
            if (listed.containsKey(vmOf(job).id())) {
                return true;
            }
            if (job.launch().adopted()) {
                return removal.remove(job, warrant);
            }
            // The VM's delete takes its parts too, and is given its time for that.
            return otherParts(job).anyMatch(part -> listed.containsKey(part.id()))
                    && (writes.isQuiet(vmOf(job)) || removal.remove(job, warrant));
        };
    }

    private Part vmOf(Job job) {
        return Marks.of(arm.account(), job).part(Part.Kind.VM);
    }

    private Stream<Part> otherParts(Job job) {
        Marks marks = Marks.of(arm.account(), job);
        return Stream.concat(marks.inOrderOfMaking(job.spec().build()).stream(), marks.disks(job).stream())
                .filter(part -> part.kind() != Part.Kind.VM);
    }

    /** By id, in any case of letters. */
    private Map<String, Resource> list(List<Part.Kind> kinds) {
        Map<String, Resource> byId = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (Part.Kind kind : kinds) {
            arm.list(Operation.DESTROY, arm.url(arm.account().inGroup(kind.type), kind.version), Resource.Listing.class)
                    .forEach(resource -> byId.put(resource.id(), resource));
        }
        return byId;
    }
}
