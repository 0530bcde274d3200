package io.muster.clouds.azure;

import io.muster.clouds.common.calls.CallSettings;
import io.muster.clouds.common.calls.Url;
import io.muster.provisioning.cloud.Account;
import io.muster.provisioning.cloud.Cloud;
import io.muster.provisioning.cloud.Permit;

/** What an Azure account comes to. The subscription, group and location are in lower case. */
public record AzureConnector(
        Url endpoint, String subscription, String resourceGroup, String location, Login login, CallSettings calls)
        implements Account.Connector {
    @Override
    public Cloud connect(Permit permit) {
        return new AzureCloud(this, permit);
    }

    /** The id of a provider's collection in the whole subscription, such as {@code Microsoft.Compute/skus}. */
    String inSubscription(String collection) {
        return "/subscriptions/" + subscription + "/providers/" + collection;
    }

    String inGroup(String collection) {
        return inGroup(resourceGroup, collection);
    }

    String inGroup(String group, String collection) {
        return "/subscriptions/" + subscription + "/resourceGroups/" + group + "/providers/" + collection;
    }

    String inLocation(String provider, String collection) {
        return inSubscription(provider + "/locations/" + location + "/" + collection);
    }

    /** Azure also writes {@code westus2} as {@code West US 2}. */
    boolean isAt(String place) {
        return place.replace(" ", "").equalsIgnoreCase(location);
    }
}
