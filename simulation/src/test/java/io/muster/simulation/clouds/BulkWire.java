package io.muster.simulation.clouds;

import static java.util.stream.Collectors.toMap;

import io.muster.provisioning.cloud.BulkRemoval;
import io.muster.provisioning.cloud.Job;
import java.lang.annotation.Target;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Removals that share a read. What that read showed is acted on later, however the project has changed by then. */
record BulkWire(Wire wire, Project project) implements BulkRemoval {
    @Override
    public Remover begin(List<Target> targets) {
        return read(targets, true);
    }

    @Override
    public Remover follow(List<Target> targets) {
        return read(targets, false);
    }

    private Remover read(List<Target> targets, boolean deletesInstances) {
        Map<String, BooleanSupplier> rest = wire.read(
                Call.LIST,
                () -> targets.stream()
                        .collect(toMap(target -> target.job().token(), target -> rest(target, deletesInstances))));
        return (job, warrant) ->
                rest.getOrDefault(job.token(), () -> wire.remove(job, warrant)).getAsBoolean();
    }

    private BooleanSupplier rest(Target target, boolean deletesInstances) {
        Job job = target.job();
        Instant now = project.world.now();
        List<Resource> left =
                project.of(job.token()).filter(each -> each.isVisibleAt(now)).toList();
        if (left.isEmpty()) {
            return () -> false;
        }
        if (left.stream().noneMatch(each -> each.isInstance() && !project.isDenied(each))) {
            return () -> wire.remove(job, target.warrant());
        }
        if (!deletesInstances) {
            return () -> true;
        }
        Supplier<Boolean> removal = project.removal(job, target.warrant());
        return () -> wire.write(Call.REMOVE, job.token(), removal);
    }
}
