package io.muster.clouds.azure;

import io.muster.core.json.Added;
import io.muster.core.spec.CloudKind;
import io.muster.core.spec.CloudOptions;
import io.muster.core.spec.Secret;
import io.muster.core.text.Named;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What Azure alone has.
 *
 * @param backendPools each a resource id, or a load balancer's name and its pool's, joined by a slash
 * @param trustedLaunch null leaves it to the image and to Azure
 * @param specialized whether the image brings its own users and host name, so that the guest is not set up
 */
public record AzureOptions(
        Os os,
        String adminUser,
        @Nullable Secret adminPassword,
        List<String> backendPools,
        @Added("`azure.trustedLaunch`") @Nullable Boolean trustedLaunch,
        @Added("`azure.secureBoot`") boolean withoutSecureBoot,
        @Added("`azure.specialized`") boolean specialized,
        @Added("`azure.diskEncryptionSet`") @Nullable String diskEncryptionSet,
        @Added("`azure.encryptionAtHost`") boolean encryptionAtHost)
        implements CloudOptions {
    public enum Os implements Named {
        LINUX,
        WINDOWS
    }

    @Override
    public CloudKind kind() {
        return AzureProvider.CLOUD;
    }

    @Override
    public Stream<Secret> secrets() {
        return Stream.ofNullable(adminPassword);
    }
}
