package io.muster.clouds.openstack;

import io.muster.clouds.common.calls.CallSettings;
import io.muster.clouds.common.calls.Url;
import io.muster.provisioning.cloud.Account;
import io.muster.provisioning.cloud.Cloud;
import io.muster.provisioning.cloud.Permit;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an entry of {@code clouds.yaml} comes to.
 *
 * @param keystone ends in {@code /v3}
 * @param region null if the catalog is to have only one
 * @param endpointInterface public, internal or admin
 * @param overrides the addresses that count in place of the catalog's
 */
public record OpenStackConnector(
        Url keystone,
        Login login,
        @Nullable String region,
        String endpointInterface,
        Map<Service, Url> overrides,
        StopBy stopBy,
        CallSettings calls)
        implements Account.Connector {

    @Override
    public Cloud connect(Permit permit) {
        return new OpenStackCloud(this, permit);
    }
}
