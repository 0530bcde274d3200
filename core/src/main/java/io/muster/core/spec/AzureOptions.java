package io.muster.core.spec;

import io.muster.core.text.Named;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Each of {@code backendPools} is a resource id, or a load balancer's name and its pool's, joined by a slash. */
public record AzureOptions(
        Os os, String adminUser, @Nullable Secret adminPassword, List<String> backendPools) implements CloudOptions {
    public enum Os implements Named {
        LINUX,
        WINDOWS
    }

    @Override
    public CloudKind kind() {
        return CloudKind.AZURE;
    }
}
