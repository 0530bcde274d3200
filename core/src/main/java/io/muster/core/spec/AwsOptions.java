package io.muster.core.spec;

public record AwsOptions() implements CloudOptions {
    @Override
    public CloudKind kind() {
        return CloudKind.AWS;
    }
}
