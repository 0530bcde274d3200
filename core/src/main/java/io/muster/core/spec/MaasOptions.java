package io.muster.core.spec;

public record MaasOptions() implements CloudOptions {
    @Override
    public CloudKind kind() {
        return CloudKind.MAAS;
    }
}
