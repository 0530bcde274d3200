package io.muster.core.spec;

public record AzureOptions() implements CloudOptions {
    @Override
    public CloudKind kind() {
        return CloudKind.AZURE;
    }
}
