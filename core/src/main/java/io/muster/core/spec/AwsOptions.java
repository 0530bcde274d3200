package io.muster.core.spec;

import org.jspecify.annotations.Nullable;

/**
 * What EC2 alone has.
 *
 * @param instanceProfile a name or an ARN
 * @param imageOwner without it, an image's name is looked up among the account's own images
 */
public record AwsOptions(
        @Nullable String instanceProfile, @Nullable String imageOwner, boolean spot) implements CloudOptions {
    @Override
    public CloudKind kind() {
        return CloudKind.AWS;
    }

    @Override
    public String capacityClass() {
        return spot ? "spot" : "";
    }
}
