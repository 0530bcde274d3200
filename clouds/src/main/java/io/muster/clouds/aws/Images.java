package io.muster.clouds.aws;

import static java.util.Objects.requireNonNullElse;

import io.muster.clouds.common.calls.ExpiringCache;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.text.Texts;
import io.muster.provisioning.cloud.CloudException;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.ec2.model.DescribeImagesResponse;
import software.amazon.awssdk.services.ec2.model.Filter;
import software.amazon.awssdk.services.ec2.model.Image;
import software.amazon.awssdk.services.ec2.model.ImageState;
import software.amazon.awssdk.services.ec2.model.InstanceTypeInfo;

/** Finds the image that a spec means: by its id, its name, or a parameter that holds its id. */
final class Images {
    private static final String PARAMETER = "resolve:ssm:";

    /** Without {@code all}, EC2 leaves out disabled images, and other owners' deprecated ones. */
    private record Query(List<String> owners, List<Filter> filters, boolean all) {}

    private final Api api;
    private final ExpiringCache<Query, List<Image>> images;
    private final ExpiringCache<String, List<String>> parameters;

    Images(Api api, InstantSource clock) {
        this.api = api;
        images = Catalog.memo(clock);
        parameters = Catalog.memo(clock);
    }

    void forget() {
        List.of(images, parameters).forEach(memo -> memo.forget(any -> true));
    }

    Image find(String wanted, @Nullable String owner, @Nullable InstanceTypeInfo type) {
        if (wanted.startsWith(PARAMETER)) {
            return launchable(byId(idIn(wanted.substring(PARAMETER.length())), owner));
        }
        return launchable(Catalog.isId("ami", wanted) ? byId(wanted, owner) : byName(wanted, owner, type));
    }

    /** Whatever its state. */
    Optional<Image> withId(String id) {
        return newest(new Query(List.of(), List.of(Api.filter("image-id", id)), true));
    }

    boolean exists(String id) {
        return describe(Operation.OBSERVE, new Query(List.of(), List.of(Api.filter("image-id", id)), true)).stream()
                .anyMatch(image -> image.state() != ImageState.DEREGISTERED && image.state() != ImageState.DISABLED);
    }

    /** EC2 could read the parameter itself, but an attempt must mean one image however often its launch is sent. */
    private String idIn(String parameter) {
        String value = parameters
                .get(parameter, () -> api.parameter(parameter).stream().toList())
                .stream()
                .findFirst()
                .orElseThrow(() ->
                        Catalog.notFound("There is no SSM parameter " + Texts.quoted(parameter) + " in this region"));
        if (!Catalog.isId("ami", value)) {
            // Not quoted, since a parameter may hold a secret.
            throw Catalog.notFound("SSM parameter " + Texts.quoted(parameter) + " does not hold an image's id");
        }
        return value;
    }

    private Image byId(String id, @Nullable String owner) {
        return newest(new Query(Stream.ofNullable(owner).toList(), List.of(Api.filter("image-id", id)), true))
                .orElseThrow(() ->
                        Catalog.notFound("There is no image " + id + (owner == null ? "" : " of owner " + owner)));
    }

    /**
     * The newest that the type can boot. Without a type it is one for x86_64, or else for Arm. Anybody can publish an image
     * under any name, so that needs an owner.
     */
    private Image byName(String name, @Nullable String owner, @Nullable InstanceTypeInfo type) {
        List<String> architectures =
                type == null ? List.of("x86_64", "arm64") : type.processorInfo().supportedArchitecturesAsStrings();
        List<String> owners = List.of(requireNonNullElse(owner, "self"));
        Filter named = Api.filter("name", name);
        List<List<String>> inTurn =
                type == null ? architectures.stream().map(List::of).toList() : List.of(architectures);
        return inTurn.stream()
                .map(some -> newest(owners, named, Api.filter("architecture", some)))
                .flatMap(Optional::stream)
                .findFirst()
                .orElseThrow(() -> Catalog.notFound(
                        "There is no " + String.join(" or ", architectures) + " image named " + Texts.quoted(name)
                                + (owner == null
                                        ? " among the account's own; for another's, set `aws.imageOwner`"
                                        : " of owner " + owner)));
    }

    /** A pattern can match thousands of deprecated images, so they are asked for only if there is no other. */
    private Optional<Image> newest(List<String> owners, Filter named, Filter bootable) {
        return newest(new Query(owners, List.of(named, bootable, Api.filter("state", "available")), false))
                .or(() -> newest(new Query(owners, List.of(named, bootable), true)));
    }

    private Optional<Image> newest(Query query) {
        return images.get(query, () -> describe(Operation.CREATE, query)).stream()
                .max(Comparator.comparing((Image image) -> image.state() == ImageState.AVAILABLE)
                        .thenComparing(image -> image.state() == ImageState.PENDING)
                        .thenComparing(image -> requireNonNullElse(image.creationDate(), ""))
                        .thenComparing(Image::imageId));
    }

    private static Image launchable(Image image) {
        if (image.state() == ImageState.PENDING || image.state() == ImageState.TRANSIENT) {
            throw CloudException.of(
                    Finding.NOT_READY, Operation.CREATE, "Image " + image.imageId() + " is still being made");
        } else if (image.state() != null && image.state() != ImageState.AVAILABLE) {
            throw Catalog.notFound(
                    "Image " + image.imageId() + " cannot be launched, since it is " + image.stateAsString());
        }
        return image;
    }

    /** In pages, since a search that asks for everything at once can time out. */
    private List<Image> describe(Operation operation, Query query) {
        return api.pages(
                SdkCall.read(operation, "DescribeImages"),
                token -> (ec2, signed) -> ec2.describeImages(request -> request.overrideConfiguration(signed)
                        .owners(query.owners().isEmpty() ? null : query.owners())
                        .filters(query.filters())
                        .includeDeprecated(query.all())
                        .includeDisabled(query.all() ? true : null)
                        .maxResults(Api.PAGE_SIZE)
                        .nextToken(token)),
                DescribeImagesResponse::nextToken,
                DescribeImagesResponse::images);
    }
}
