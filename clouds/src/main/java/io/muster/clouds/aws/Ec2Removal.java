package io.muster.clouds.aws;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.muster.core.diagnosis.Operation;
import io.muster.core.lifecycle.Warrant;
import io.muster.provisioning.cloud.BulkRemoval;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import java.lang.annotation.Target;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import software.amazon.awssdk.services.ec2.model.InstanceStateName;

/** Terminates instances, which takes all else of an attempt with it. Many are read in one request, and ended in another. */
record Ec2Removal(Instances instances, Ec2KeptVolumes kept) implements BulkRemoval {
    boolean remove(Job job, Warrant warrant) {
        List<Ec2Instance> left = instances.of(Operation.DESTROY, job).stream()
                .filter(instance -> instance.state() != InstanceStateName.TERMINATED)
                .toList();
        left.stream()
                .filter(instance -> warrant.coversInstance() && !instance.isEnding())
                .forEach(instance -> {
                    kept.checkNoneGoesWith(instance, job);
                    instances.terminate(instance.id());
                });
        return !left.isEmpty();
    }

    @Override
    public Remover begin(List<Target> targets) {
        Map<String, Ec2Instance> shown = read(targets);
        // One that may take a kept volume with it needs a closer look.
        Set<String> plain = targets.stream()
                .map(Target::job)
                .flatMap(job -> Stream.ofNullable(shown.get(job.token()))
                        .filter(instance -> !instance.isEnding()
                                && Ec2KeptVolumes.addedVolumesThatGoWith(instance, job)
                                        .isEmpty()))
                .map(Ec2Instance::id)
                .collect(toSet());
        Remover sent = terminateAll(plain);
        return (job, warrant) -> {
            Ec2Instance instance = shown.get(job.token());
            if (instance != null && instance.isEnding()) {
                return instance.state() != InstanceStateName.TERMINATED;
            }
            return plain.contains(job.instanceId()) ? sent.remove(job, warrant) : remove(job, warrant);
        };
    }

    @Override
    public Remover follow(List<Target> targets) {
        Map<String, Ec2Instance> shown = read(targets);
        return (job, warrant) -> Optional.ofNullable(shown.get(job.token()))
                .map(instance -> instance.state() != InstanceStateName.TERMINATED)
                .orElseGet(() -> remove(job, warrant));
    }

    /** EC2 refuses the whole request for one instance that is protected, unknown or not ours to end. Then each is sent by itself. */
    private Remover terminateAll(Set<String> ids) {
        try {
            if (!ids.isEmpty()) {
                instances.terminateAll(ids);
            }
            return (job, warrant) -> true;
        } catch (CloudException e) {
            return (job, warrant) -> {
                if (requireNonNullElse(e.error().status(), 0) / 100 != 4) {
                    throw e;
                }
                return remove(job, warrant);
            };
        }
    }

    /** By the attempt's token. */
    private Map<String, Ec2Instance> read(List<Target> targets) {
        Map<String, Ec2Instance> byId = instances.byIds(
                Operation.DESTROY,
                targets.stream()
                        .map(target -> requireNonNull(target.job().instanceId()))
                        .toList());
        Map<String, Ec2Instance> byToken = new HashMap<>();
        targets.stream()
                .map(Target::job)
                .forEach(job -> Optional.ofNullable(byId.get(job.instanceId()))
                        .filter(instance -> instance.isStillOf(job))
                        .ifPresent(instance -> byToken.put(job.token(), instance)));
        return byToken;
    }
}
