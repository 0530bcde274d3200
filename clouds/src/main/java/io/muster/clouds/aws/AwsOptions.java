package io.muster.clouds.aws;

import io.muster.core.json.Added;
import io.muster.core.spec.CloudKind;
import io.muster.core.spec.CloudOptions;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What EC2 alone has.
 *
 * @param instanceProfile a name or an ARN
 * @param imageOwner without it, an image's name is looked up among the account's own images
 * @param imdsv2 whether the metadata service demands a session token; if not, the image and the account decide
 * @param encrypted whether every volume is; if not, the image and the account decide
 */
public record AwsOptions(
        @Nullable String instanceProfile,
        @Nullable String imageOwner,
        boolean spot,
        @Added("`aws.imdsv2`") boolean imdsv2,
        @Added("`aws.metadataHops`") @Nullable Integer metadataHops,
        @Added("`aws.encrypted`") boolean encrypted,
        @Added("`aws.kmsKey`") @Nullable String kmsKey)
        implements CloudOptions {
    @Override
    public CloudKind kind() {
        return AwsProvider.CLOUD;
    }

    @Override
    public String capacityClass() {
        return spot ? "spot" : "";
    }

    @Override
    public Optional<String> whyNotStoppable() {
        return spot ? Optional.of("it is a one-time spot instance") : Optional.empty();
    }
}
