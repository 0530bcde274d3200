package io.muster.simulator.azure.arm;

import java.util.List;

/** The stable versions since 2021 of each type of resource. They differ even within one provider. */
final class ApiVersions {
    private static final List<String> COMPUTE = of(
            "2021-03-01 2021-04-01 2021-07-01 2021-11-01 2022-03-01 2022-08-01 2022-11-01 2023-03-01 2023-07-01 2023-09-01 2024-03-01 2024-07-01 2024-11-01 2025-04-01");
    private static final List<String> DISKS = of(
            "2021-04-01 2021-08-01 2021-12-01 2022-03-02 2022-07-02 2023-01-02 2023-04-02 2023-10-02 2024-03-02 2025-01-02");
    private static final List<String> GALLERIES =
            of("2021-07-01 2021-10-01 2022-01-03 2022-03-03 2022-08-03 2023-07-03 2024-03-03");
    private static final List<String> NETWORK = of(
            "2021-02-01 2021-03-01 2021-05-01 2021-08-01 2022-01-01 2022-05-01 2022-07-01 2022-09-01 2022-11-01 2023-02-01 2023-04-01 2023-05-01 2023-06-01 2023-09-01 2023-11-01 2024-01-01 2024-03-01 2024-05-01 2024-07-01 2024-10-01 2025-01-01 2025-03-01 2025-05-01");
    private static final List<String> TAGS = of("2021-01-01 2021-04-01 2022-09-01");

    private ApiVersions() {}

    /** An operation is polled at the version of the call that began it, whatever that was about. */
    static void check(String operation, String version) {
        List<String> supported = supportedBy(operation);
        if (!operation.endsWith(".showOperation") && !supported.contains(version)) {
            throw new ArmError(
                    400,
                    "NoRegisteredProviderFound",
                    "No registered resource provider found for location '" + Ids.LOCATION + "' and API version '"
                            + version + "'. The supported api-versions are '" + String.join(", ", supported) + "'.");
        }
    }

    private static List<String> supportedBy(String operation) {
        if (operation.startsWith("network.")) {
            return NETWORK;
        } else if (operation.startsWith("resources.")) {
            return TAGS;
        }
        return operation.contains("Disk") ? DISKS : operation.contains("Gallery") ? GALLERIES : COMPUTE;
    }

    private static List<String> of(String versions) {
        return List.of(versions.split(" ", -1));
    }
}
