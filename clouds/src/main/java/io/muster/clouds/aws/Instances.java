package io.muster.clouds.aws;

import static java.util.stream.Collectors.toMap;

import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.text.Batches;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.Sighting;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import software.amazon.awssdk.services.ec2.model.DescribeInstancesResponse;
import software.amazon.awssdk.services.ec2.model.Filter;
import software.amazon.awssdk.services.ec2.model.RunInstancesRequest;

/** The calls about instances. Reads go by filter, because one unknown id fails a whole describe by ids. */
record Instances(Api api) {
    static final int FILTER_VALUES_A_CALL = 200;

    /** One of the values is the installation. */
    private static final int TOKENS_A_CALL = FILTER_VALUES_A_CALL - 1;

    Ec2Instance launch(Job job) {
        SdkCall call = SdkCall.write(Operation.CREATE, "RunInstances").concealing(job.userDataToConceal());
        RunInstancesRequest.Builder request = NewInstance.request(job);
        return api
                .send(
                        call,
                        (ec2, signed) -> ec2.runInstances(
                                request.overrideConfiguration(signed).build()))
                .instances()
                .stream()
                .findFirst()
                .map(instance -> Ec2Instance.of(instance, call))
                .orElseThrow(() -> call.malformed("no instance"));
    }

    /** The installation's instances that are tagged with one of the tokens, or all of them if there is none. */
    List<Ec2Instance> tagged(Operation operation, String installation, List<String> tokens) {
        Filter ours = Api.filter("tag:" + Tags.INSTALLATION, installation);
        if (tokens.isEmpty()) {
            return describe(operation, ours);
        }
        return Batches.of(tokens, TOKENS_A_CALL).stream()
                .flatMap(some -> describe(operation, ours, Api.filter("tag:" + Tags.TOKEN, some)).stream())
                .toList();
    }

    /** By id this finds even an instance that has lost its tags, but not one that another attempt has adopted since. */
    List<Ec2Instance> of(Operation operation, Job job) {
        return job.instanceId() != null
                ? byId(operation, job.instanceId()).filter(instance -> instance.isStillOf(job)).stream()
                        .toList()
                : tagged(operation, job.installation(), List.of(job.token())).stream()
                        .filter(instance -> instance.token().equals(job.token()))
                        .toList();
    }

    Optional<Sighting> find(Job job) {
        return of(Operation.OBSERVE, job).stream()
                .map(instance -> instance.sighting(job.token()))
                .min(Comparator.comparing(each -> each.condition() == Sighting.Condition.GONE));
    }

    /** The job's instance, where nothing can be done without it. */
    Ec2Instance required(Job job) {
        return of(Operation.CONFIGURE, job).stream().findFirst().orElseThrow(Instances::notListed);
    }

    static CloudException notListed() {
        return CloudException.of(Finding.NOT_FOUND, Operation.CONFIGURE, "EC2 does not list the instance");
    }

    /** Whoever's it is. Text that is no id is not sent, since a filter would read wildcards in it. */
    Optional<Ec2Instance> byId(Operation operation, String id) {
        return Optional.ofNullable(byIds(operation, List.of(id)).get(id));
    }

    Map<String, Ec2Instance> byIds(Operation operation, List<String> ids) {
        return Batches.of(
                        ids.stream()
                                .filter(id -> Catalog.isId("i", id))
                                .distinct()
                                .toList(),
                        FILTER_VALUES_A_CALL)
                .stream()
                .flatMap(some -> describe(operation, Api.filter("instance-id", some)).stream())
                .collect(toMap(Ec2Instance::id, Function.identity(), (first, second) -> first));
    }

    /** Everybody's, but for those that are ending. */
    List<Ec2Instance> living() {
        return describe(
                Operation.OBSERVE,
                Api.filter("instance-state-name", List.of("pending", "running", "stopping", "stopped")));
    }

    /** Everybody's that run, or are about to. */
    List<Ec2Instance> switchedOn() {
        return describe(Operation.OBSERVE, Api.filter("instance-state-name", List.of("pending", "running")));
    }

    /** An id that is unknown is either long gone or not visible yet, and a later read tells which. */
    void terminate(String id) {
        api.sendUnlessGone(
                SdkCall.write(Operation.DESTROY, "TerminateInstances"),
                "InvalidInstanceID.NotFound",
                (ec2, signed) -> ec2.terminateInstances(
                        request -> request.overrideConfiguration(signed).instanceIds(id)));
    }

    void terminateAll(Set<String> ids) {
        api.send(
                SdkCall.write(Operation.DESTROY, "TerminateInstances"),
                (ec2, signed) -> ec2.terminateInstances(
                        request -> request.overrideConfiguration(signed).instanceIds(ids)));
    }

    private List<Ec2Instance> describe(Operation operation, Filter... filters) {
        SdkCall call = SdkCall.read(operation, "DescribeInstances");
        return api.pages(
                call,
                token -> (ec2, signed) -> ec2.describeInstances(request -> request.overrideConfiguration(signed)
                        .filters(filters)
                        .maxResults(Api.PAGE_SIZE)
                        .nextToken(token)),
                DescribeInstancesResponse::nextToken,
                page -> page.reservations().stream()
                        .flatMap(reservation -> reservation.instances().stream())
                        .map(instance -> Ec2Instance.of(instance, call))
                        .toList());
    }
}
