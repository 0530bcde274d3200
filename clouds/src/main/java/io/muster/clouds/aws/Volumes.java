package io.muster.clouds.aws;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import io.muster.core.diagnosis.Operation;
import io.muster.core.text.Batches;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import software.amazon.awssdk.services.ec2.model.DescribeVolumesModificationsResponse;
import software.amazon.awssdk.services.ec2.model.DescribeVolumesResponse;
import software.amazon.awssdk.services.ec2.model.Filter;
import software.amazon.awssdk.services.ec2.model.Volume;
import software.amazon.awssdk.services.ec2.model.VolumeModificationState;

/** The calls about volumes that kept ones and an instance's own have in common. */
record Volumes(Api api) {
    List<Volume> describe(Operation operation, Filter... filters) {
        SdkCall call = SdkCall.read(operation, "DescribeVolumes");
        List<Volume> found = api.pages(
                call,
                token -> (ec2, signed) -> ec2.describeVolumes(request -> request.overrideConfiguration(signed)
                        .filters(filters)
                        .maxResults(Api.PAGE_SIZE)
                        .nextToken(token)),
                DescribeVolumesResponse::nextToken,
                DescribeVolumesResponse::volumes);
        if (found.stream()
                .anyMatch(volume -> volume.volumeId() == null || volume.size() == null || volume.state() == null)) {
            throw call.malformed("a volume that has no id, size or state");
        }
        return found;
    }

    /** By their ids. */
    Map<String, Volume> attachedTo(Operation operation, List<String> instanceIds) {
        return Batches.of(instanceIds, Instances.FILTER_VALUES_A_CALL).stream()
                .flatMap(some -> describe(operation, Api.filter("attachment.instance-id", some)).stream())
                .collect(toMap(Volume::volumeId, Function.identity(), (first, second) -> first));
    }

    /** A volume shows its old size for a while after it was asked to grow, and EC2 refuses to be asked again meanwhile. */
    void grow(String id, int sizeGb) {
        boolean underWay = api
                .pages(
                        SdkCall.read(Operation.CONFIGURE, "DescribeVolumesModifications"),
                        token -> (ec2, signed) ->
                                ec2.describeVolumesModifications(request -> request.overrideConfiguration(signed)
                                        .filters(Api.filter("volume-id", id))
                                        .nextToken(token)),
                        DescribeVolumesModificationsResponse::nextToken,
                        DescribeVolumesModificationsResponse::volumesModifications)
                .stream()
                .anyMatch(change -> id.equals(change.volumeId())
                        && change.modificationState() != VolumeModificationState.FAILED
                        && requireNonNullElse(change.targetSize(), 0) >= sizeGb);
        if (!underWay) {
            api.send(
                    SdkCall.write(Operation.CONFIGURE, "ModifyVolume"),
                    (ec2, signed) -> ec2.modifyVolume(request ->
                            request.overrideConfiguration(signed).volumeId(id).size(sizeGb)));
        }
    }
}
