package io.muster.clouds.azure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.muster.core.Samples;
import io.muster.core.files.BadInputException;
import io.muster.core.json.Json;
import io.muster.core.spec.CloudKind;
import io.muster.core.spec.FleetEntries;
import io.muster.core.spec.MachineSpec;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AzureKeysTest {
    private static final String GROUP = "/subscriptions/s/resourceGroups/My.Group/providers/";

    /** A Linux machine, in which the given key takes the place of any of the same name. */
    private static MachineSpec read(String change) {
        String keys = Stream.of(
                        "image: a:b:c:latest",
                        "size: Standard_B2s",
                        "network: private",
                        "sshKey: ssh-ed25519 AAAAC3Nz ops")
                .filter(key -> !change.contains(key.substring(0, key.indexOf(' '))))
                .collect(Collectors.joining(", "));
        return Samples.specOn(new CloudKind("azure"), keys + ", " + change);
    }

    @Test
    void aMachineIsLinuxWithAzuresUsualUserUnlessItSaysOtherwise() {
        assertThat(read("zone: 1").build().options())
                .isEqualTo(new AzureOptions(
                        AzureOptions.Os.LINUX, "azureuser", null, List.of(), null, false, false, null, false));
    }

    @Test
    void thePasswordIsSealedAndSurvivesBeingStored() {
        MachineSpec spec =
                read("sshKey: null, azure: {os: Windows, adminPassword: Horse-battery-9, backendPools: front/web}");

        assertThat(Json.write(spec)).doesNotContain("Horse");
        assertThat(Json.read(Json.write(spec), MachineSpec.class)).isEqualTo(spec);
        assertThat(Samples.VAULT.open(((AzureOptions) spec.build().options()).adminPassword()))
                .contains("Horse-battery-9");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "image: " + GROUP + "Microsoft.Compute/images/base",
                "image: " + GROUP + "Microsoft.Compute/galleries/g/images/base/versions/1.0.0",
                "network: [main/private, " + GROUP + "microsoft.network/virtualNetworks/main/subnets/private]",
                "securityGroups: " + GROUP + "Microsoft.Network/networkSecurityGroups/web",
                "azure: {backendPools: " + GROUP + "Microsoft.Network/applicationGateways/a/backendAddressPools/b}",
                "volumes: [{sizeGb: 65536, type: UltraSSD_LRS}]"
            })
    void idsAndLargeFastVolumesAreAccepted(String change) {
        assertThat(read(change).cloud()).isEqualTo(new CloudKind("azure"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            image: ubuntu | publisher:offer:sku:version
            image: a:b:..:latest | publisher:offer:sku:version
            network: null | `network` is required on azure
            network: a/b/c | NETWORK/SUBNET
            zone: az1 | a zone's number
            securityGroups: [a, b] | takes one security group
            sshKey: ops | the public key itself
            sshKey: null | needs `sshKey` or `azure.adminPassword`
            diskType: ssd | one of Standard_LRS
            diskType: UltraSSD_LRS | one of Standard_LRS
            diskGb: 4096 | at most 4095
            volumes: [{sizeGb: 1, type: ssd}] | a volume's `type`
            volumes: [{sizeGb: 40000}] | needs `type` PremiumV2_LRS
            labels: {a/b: c} | cannot be set on azure
            labels: {team: a, Team: b} | only in case
            azure: {os: windows} | windows needs `azure.adminPassword`
            azure: {os: windows, adminPassword: Horse-battery-9} | cannot put `sshKey` on windows
            azure: {os: windows, adminUser: a-name-of-21-letters1} | up to 20
            azure: {adminUser: Root} | reserves the user name
            azure: {adminPassword: horsebattery} | needs three of
            azure: {adminPassword: Ho-9} | 6 to 72 characters
            azure: {adminPassword: Password1} | too common
            azure: {backendPools: web} | BALANCER/POOL
            adopt: a/b | the name or resource id of a VM
            volumes: [{name: data, sizeGb: 1, keep: true, type: ssd}] | a volume's `type`
            volumes: [{name: data, sizeGb: 1, keep: true}], azure: {diskEncryptionSet: /subscriptions/s/resourceGroups/g/providers/Microsoft.Compute/diskEncryptionSets/k} | `keep` cannot go with
            """)
    void whatAzureCannotHonourIsRefusedWithTheReasonAndNoPassword(String change, String reason) {
        assertThatThrownBy(() -> read(change))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(reason)
                .message()
                .doesNotContain("orse", "Ho-9", "Password1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "zone: 1",
                "sshKey: null, azure: {os: windows, adminUser: ops, adminPassword: Horse-battery-9, backendPools: front/web}",
                "azure: {trustedLaunch: true, secureBoot: false, encryptionAtHost: true}",
                "azure: {trustedLaunch: false, diskEncryptionSet: " + GROUP + "Microsoft.Compute/diskEncryptionSets/k}",
                "sshKey: null, azure: {specialized: true}"
            })
    void whatGetPrintsIsReadAsTheSameSpecAndHasNoPassword(String change) {
        MachineSpec spec = read(change);
        String printed =
                FleetEntries.of("web", spec).without(List.of("name", "account")).toString();

        MachineSpec again = Samples.specOn(new CloudKind("azure"), printed.substring(1, printed.length() - 1));

        assertThat(printed).doesNotContain("Horse", "v1:");
        assertThat(FleetEntries.withSecretsOf(spec, again)).contains(spec);
    }
}
