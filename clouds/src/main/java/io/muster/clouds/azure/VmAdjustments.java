package io.muster.clouds.azure;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.clouds.common.calls.Call;
import io.muster.core.diagnosis.Operation;
import io.muster.core.spec.Volume;
import io.muster.provisioning.cloud.Adjustments;
import io.muster.provisioning.cloud.Job;
import java.util.List;
import java.util.Optional;

/** Changes a NIC's security group and grows data disks, neither of which touches the VM. */
record VmAdjustments(Arm arm, Writes writes, Resolver resolver) implements Adjustments {
    private static final String GROUP = "networkSecurityGroup";

    /** A NIC has no PATCH but for tags. So it is put back as it was read, unless somebody has changed it since. */
    @Override
    public boolean setSecurityGroups(Job job) {
        String wanted = resolver.securityGroup(job.spec().build()).orElse("");
        Part part = mainNic(job);
        if (isPending(part)) {
            return false;
        }
        ObjectNode nic = arm.find(Operation.CONFIGURE, part.url(arm), ObjectNode.class)
                .orElseThrow(() -> part.missing(Operation.CONFIGURE));
        String state = nic.at("/properties/provisioningState").asText();
        if (state.equalsIgnoreCase("Succeeded")
                && nic.at("/properties/" + GROUP + "/id").asText().equalsIgnoreCase(wanted)) {
            return true;
        } else if (!state.equalsIgnoreCase("Succeeded") && !state.equalsIgnoreCase("Failed")) {
            return false;
        }
        ObjectNode properties = nic.withObjectProperty("properties");
        properties.remove(GROUP);
        if (!wanted.isEmpty()) {
            properties.putObject(GROUP).put("id", wanted);
        }
        Call put = Call.of(Operation.CONFIGURE, "PUT", part.url(arm)).withJson(nic);
        String etag = nic.path("etag").asText();
        writes.send(part, etag.matches("\\p{Graph}+") ? put.withHeader("If-Match", etag) : put);
        return false;
    }

    @Override
    public boolean growVolumes(Job job, List<Volume> before) {
        Marks marks = Marks.of(arm.account(), job);
        List<Volume> volumes = job.spec().build().volumes();
        boolean done = true;
        for (int i = 0; i < volumes.size(); i++) {
            if (volumes.get(i).sizeGb() > before.get(i).sizeGb()) {
                done &= grow(marks, marks.disk(i + 1), volumes.get(i).sizeGb());
            }
        }
        return done;
    }

    private boolean grow(Marks marks, Part part, int sizeGb) {
        if (isPending(part)) {
            return false;
        }
        Resource disk = marks.read(arm, Operation.CONFIGURE, part).orElseThrow(() -> part.missing(Operation.CONFIGURE));
        if (!disk.hasSucceeded() && !disk.hasFailed()) {
            return false;
        } else if (disk.hasSucceeded() && requireNonNullElse(disk.properties().diskSizeGB(), 0) >= sizeGb) {
            return true;
        }
        new ManagedDisks(arm, writes).resize(part, sizeGb);
        return false;
    }

    private Part mainNic(Job job) {
        Marks marks = Marks.of(arm.account(), job);
        Part own = marks.part(Part.Kind.NIC);
        Optional<Part> main = marks.isAdopted()
                ? marks.requireVm(arm, Operation.CONFIGURE).nics().stream().findFirst()
                : marks.read(arm, Operation.CONFIGURE, own).map(any -> own);
        return main.orElseThrow(() -> own.missing(Operation.CONFIGURE));
    }

    /** Whether the part's last write still runs. It throws, once, if that has failed. */
    private boolean isPending(Part part) {
        boolean running = writes.isRunning(part);
        writes.raiseFailure(part, List.of());
        return running;
    }
}
