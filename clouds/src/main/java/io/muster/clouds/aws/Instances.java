package io.muster.clouds.aws;

import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.text.Batches;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.Sighting;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import software.amazon.awssdk.services.ec2.model.DescribeInstancesResponse;
import software.amazon.awssdk.services.ec2.model.Filter;
import software.amazon.awssdk.services.ec2.model.RunInstancesRequest;

/** The calls about instances. Reads go by filter, because one unknown id fails a whole describe by ids. */
record Instances(Api api) {
    /** A call takes 200 filter values, and one of them is the installation. */
    private static final int TOKENS_A_CALL = 199;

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
                ? byId(operation, job.instanceId())
                        .filter(instance ->
                                instance.token().isEmpty() || Ids.tokens(job).contains(instance.token()))
                        .stream()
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
        return Catalog.isId("i", id)
                ? describe(operation, Api.filter("instance-id", id)).stream()
                        .filter(instance -> instance.id().equals(id))
                        .findFirst()
                : Optional.empty();
    }

    /** Everybody's, but for those that are ending. */
    List<Ec2Instance> living() {
        return describe(
                Operation.OBSERVE,
                Api.filter("instance-state-name", List.of("pending", "running", "stopping", "stopped")));
    }

    /** An id that is unknown is either long gone or not visible yet, and a later read tells which. */
    void terminate(String id) {
        api.sendUnlessGone(
                SdkCall.write(Operation.DESTROY, "TerminateInstances"),
                "InvalidInstanceID.NotFound",
                (ec2, signed) -> ec2.terminateInstances(
                        request -> request.overrideConfiguration(signed).instanceIds(id)));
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
