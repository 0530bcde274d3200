package io.muster.clouds.aws;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import io.muster.core.diagnosis.Operation;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import software.amazon.awssdk.services.ec2.model.DescribeTagsResponse;
import software.amazon.awssdk.services.ec2.model.Tag;
import software.amazon.awssdk.services.ec2.model.TagDescription;

/** The calls about tags. */
record Tagging(Api api) {
    /** The value that the key has on each of the resources, for those that have it. */
    Map<String, String> values(Operation operation, List<String> resources, String key) {
        return api
                .pages(
                        SdkCall.read(operation, "DescribeTags"),
                        token -> (ec2, signed) -> ec2.describeTags(request -> request.overrideConfiguration(signed)
                                .filters(Api.filter("resource-id", resources), Api.filter("key", key))
                                .maxResults(Api.PAGE_SIZE)
                                .nextToken(token)),
                        DescribeTagsResponse::nextToken,
                        DescribeTagsResponse::tags)
                .stream()
                .filter(tag -> key.equals(tag.key()) && resources.contains(tag.resourceId()))
                .collect(toMap(
                        TagDescription::resourceId,
                        tag -> requireNonNullElse(tag.value(), ""),
                        (first, second) -> first,
                        TreeMap::new));
    }

    void replace(List<String> resources, Map<String, String> before, Map<String, String> after) {
        drop(
                resources,
                before.keySet().stream().filter(key -> !after.containsKey(key)).toList());
        put(resources, after);
    }

    void put(List<String> resources, Map<String, String> tags) {
        api.send(
                SdkCall.write(Operation.CONFIGURE, "CreateTags"),
                (ec2, signed) -> ec2.createTags(request -> request.overrideConfiguration(signed)
                        .resources(resources)
                        .tags(Tags.list(tags))));
    }

    void drop(List<String> resources, Collection<String> keys) {
        // A delete that names no tag deletes them all.
        if (keys.isEmpty() || resources.isEmpty()) {
            return;
        }
        List<Tag> dropped =
                keys.stream().map(key -> Tag.builder().key(key).build()).toList();
        api.send(
                SdkCall.write(Operation.CONFIGURE, "DeleteTags"),
                (ec2, signed) -> ec2.deleteTags(request -> request.overrideConfiguration(signed)
                        .resources(resources)
                        .tags(dropped)));
    }
}
