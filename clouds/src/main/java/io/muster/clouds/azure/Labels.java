package io.muster.clouds.azure;

import static java.util.stream.Collectors.toSet;

import io.muster.core.diagnosis.Operation;
import io.muster.provisioning.cloud.Job;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Changes the labels of a VM and of all that was made with it. */
record Labels(Arm arm) {
    /** It fails without the VM, which would otherwise be taken to have the new labels if it showed again. */
    void change(Job job, Map<String, String> before, Map<String, String> after) {
        Marks marks = Marks.of(arm.account(), job);
        Tags tags = new Tags(arm);
        Set<String> dropped =
                before.keySet().stream().filter(key -> !after.containsKey(key)).collect(toSet());
        tags.change(marks.part(Part.Kind.VM), marks.requireVm(arm, Operation.CONFIGURE), dropped, after);
        Stream.concat(marks.inOrderOfMaking(job.spec().build()).stream(), marks.disks(job).stream())
                .filter(part -> part.kind() != Part.Kind.VM)
                .forEach(part -> marks.read(arm, Operation.CONFIGURE, part)
                        .ifPresent(resource -> tags.change(part, resource, dropped, after)));
    }
}
