package io.muster.simulator.openstack;

import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Json;
import io.muster.simulator.openstack.common.Project;
import io.muster.simulator.openstack.control.OpenStackSettings;
import io.muster.simulator.openstack.keystone.KeystoneApi;
import io.muster.simulator.openstack.keystone.User;
import java.util.Map;
import java.util.TreeMap;

/** The {@code clouds.yaml} that logs in to the simulated OpenStack. Texts are JSON strings, which YAML reads too. */
final class CloudsFile {
    private CloudsFile() {}

    static String text(Site site) {
        return "clouds:\n"
                + entry(site, "sim", "password", password(site, User.DEMO))
                + entry(site, "sim-reader", "password", password(site, User.READER))
                + entry(
                        site,
                        "sim-application",
                        "v3applicationcredential",
                        Map.of(
                                "application_credential_id",
                                KeystoneApi.APPLICATION_CREDENTIAL_ID,
                                "application_credential_secret",
                                site.settings().get(OpenStackSettings.APPLICATION_SECRET)));
    }

    private static Map<String, String> password(Site site, User user) {
        return Map.of(
                "username",
                user.login(),
                "password",
                site.settings().get(OpenStackSettings.PASSWORD),
                "project_name",
                Project.NAME,
                "user_domain_name",
                "Default",
                "project_domain_name",
                "Default");
    }

    private static String entry(Site site, String name, String authType, Map<String, String> credentials) {
        StringBuilder yaml =
                new StringBuilder("""
                  %s:
                    region_name: %s
                    auth_type: %s
                    auth:
                      auth_url: %s/v3
                """.formatted(name, Project.REGION, authType, site.url() + KeystoneApi.ROOT));
        new TreeMap<>(credentials)
                .forEach((key, value) -> yaml.append("      " + key + ": " + Json.write(value) + "\n"));
        return yaml.toString();
    }
}
