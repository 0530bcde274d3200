package io.muster.clouds.maas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.muster.clouds.maas.MaasInterface.Link;
import io.muster.clouds.maas.MaasInterface.Mode;
import io.muster.core.Samples;
import io.muster.core.files.BadInputException;
import io.muster.core.json.Json;
import io.muster.core.spec.CloudKind;
import io.muster.core.spec.CloudOptions;
import io.muster.core.spec.FleetEntries;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Refit;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MaasKeysTest {
    private static final String BOND =
            "interfaces: [{name: bond0, bond: {parents: [eno1, eno2]}, subnet: 10.0.0.0/24, mode: auto}]";

    @Test
    void aNamedNodeWithALayoutAndABondIsReadAndSurvivesTheLog() {
        MaasOptions options =
                options("hostname: node07, deploy: false, storage: {layout: lvm, bootDisk: sda}, " + BOND);

        assertThat(options.selector().hostname()).isEqualTo("node07");
        assertThat(options.deploy()).isFalse();
        assertThat(options.storage()).isEqualTo(new MaasStorage(MaasStorage.Layout.LVM, "sda", List.of()));
        assertThat(options.interfaces()).singleElement().satisfies(bond -> {
            assertThat(bond.parents()).containsExactly("eno1", "eno2");
            assertThat(bond.links()).containsExactly(new Link(Mode.AUTO, "10.0.0.0/24", null));
        });
        assertThat(Json.read(Json.write(options), CloudOptions.class)).isEqualTo(options);
    }

    @Test
    void anAddressImpliesAStaticLinkAndHasOneSpelling() {
        assertThat(options("interfaces: [{name: eno1, subnet: v6, address: '2001:DB8::5'}]")
                        .interfaces()
                        .get(0)
                        .links())
                .containsExactly(new Link(Mode.STATIC, "v6", "2001:db8:0:0:0:0:0:5"));
    }

    @Test
    void machinesShareAHoldOnlyIfTheSameNodesFitThem() {
        assertThat(options("tags: [b, a], memory: 2GiB").capacityClass())
                .isEqualTo(options("tags: [a, b], memory: 2048, deploy: false").capacityClass());
        assertThat(Stream.of(
                                "",
                                "tags: a",
                                "pool: a",
                                "cores: 8",
                                "memory: 8GiB",
                                "hostname: a",
                                BOND,
                                "storage: {disks: [{name: sdz}]}")
                        .map(keys -> options(keys).capacityClass()))
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            deploy: false | deploy: false, interfaces: [{name: eno1}] | RECONFIGURE
            deploy: false | deploy: true                              | RECONFIGURE
            deploy: false | deploy: false, storage: {layout: lvm}     | REACQUIRE
            deploy: false | deploy: false, hostname: other            | NONE
            deploy: true  | storage: {layout: lvm}                    | NONE
            deploy: true  | deploy: false                             | NONE
            """)
    void onlyAnUndeployedNodeFollowsAChange(String before, String after, Refit refit) {
        assertThat(options(after).refitFrom(options(before), "Allocated")).isEqualTo(refit);
        assertThat(options(after).refitFrom(options(before), "Deployed")).isEqualTo(Refit.NONE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            size: small                                    | nodes have no sizes
            size: {cores: 2}, maas: {memory: 8GiB}         | not both
            size: {memoryGb: 2}, maas: {cores: 8}          | not both
            size: {cores: 2}, maas: {hostname: a}          | not both
            volumes: [{name: a, sizeGb: 5, keep: true}]    | `volumes` cannot be honoured
            adopt: a, maas: {deploy: false}                | `maas.deploy` cannot go with `adopt`
            adopt: a, maas: {storage: {layout: lvm}}       | `maas.storage` cannot go with `adopt`
            network: private                               | a node is cabled already
            sshKey: ops                                    | SSH keys of the API key's user
            securityGroups: [web]                          | no firewall
            diskGb: 40                                     | maas.storage
            volumes: [{sizeGb: 5}]                         | maas.storage
            publicIp: true                                 | public subnet
            labels: {a/b: c}                               | only letters, digits
            labels: {op: c}                                | is not `op`
            labels: {a: ""}                                | needs a value
            count: 2, maas: {hostname: a}                  | only one node can have
            maas: {hostname: a, cores: 2}                  | not both
            maas: {memory: lots}                           | an amount such as 64GiB
            maas: {erase: twice}                           | true, false, quick or secure
            maas: {storage: {layuot: lvm}}                 | unknown key
            maas: {storage: {bootDisk: sdb}}               | needs a `layout`
            maas: {storage: {layout: lvm, bootDisk: a, disks: [{name: a}]}}              | layout: blank
            maas: {storage: {disks: [{name: a}, {name: a}]}}                             | listed twice
            maas: {storage: {disks: [{name: a, mount: /a}]}}                             | needs a `format`
            maas: {storage: {layout: flat, disks: [{name: a, format: xfs, mount: /}]}}   | something else is mounted
            maas: {storage: {disks: [{name: a, partitions: [{}, {}]}]}}                  | only the last partition
            maas: {storage: {disks: [{name: a, format: xfs, partitions: [{}]}]}}         | not both
            maas: {storage: {disks: [{name: a, add: {sizeGb: 5}}]}}                      | `idPath`
            maas: {interfaces: [{name: a, mode: auto}]}                                  | needs a `subnet`
            maas: {interfaces: [{name: a, subnet: s, address: 10.0.0.256}]}              | an IP address
            maas: {interfaces: [{name: a, subnet: s, links: [{mode: dhcp}]}]}            | only link
            maas: {interfaces: [{name: a, vlan: {parent: b}}]}                           | its tag as `id`
            maas: {interfaces: [{name: a, bridge: {parent: b}}, {name: b}]}              | before
            maas: {interfaces: [{name: b, subnet: s}, {name: a, bond: {parents: b}}]}    | its links belong on
            maas: {interfaces: [{name: a, bond: {parents: c}}, {name: b, bridge: {parent: c}}]} | cannot share a parent
            """)
    void whatMaasCannotHonourIsRefusedWithTheReason(String keys, String reason) {
        assertThatThrownBy(() -> spec(keys))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(reason);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "maas: {}",
                "adopt: node07, maas: {erase: secure}",
                "size: {cores: 2, memoryGb: 0.5}, maas: {tags: [b, a], pool: p, erase: true}",
                "maas: {cores: 4, memory: 512MiB, erase: quick, storage: {}}",
                "maas: {memory: 65536, storage: {layout: blank, disks: [{name: a, partitions: [{}]}]}}",
                """
        maas: {hostname: node07, deploy: false, storage: {layout: lvm, bootDisk: sda, disks: [
          {name: sdb, partitions: [{sizeGb: 2, format: ext4, mount: /a, mountOptions: noatime}, {format: swap}]},
          {name: sdc, format: xfs, mount: /b, add: {sizeGb: 9, idPath: /dev/c}},
          {name: sdd, add: {sizeGb: 9, model: m, serial: '007'}}]}}""",
                """
        maas: {interfaces: [{name: lan, mac: '52:54:00:AB:00:01', mtu: 9000}, {name: eno4, mode: link_up},
          {name: bond0, bond: {parents: [eno2, eno1], mode: 802.3ad}, subnet: 1,
            links: [{subnet: v6, address: '2001:db8::5'}, {subnet: apps, mode: static}]},
          {name: bond0.100, vlan: {parent: bond0, id: 100}, links: [{subnet: storage, address: 10.0.100.7}]},
          {name: br0, bridge: {parent: lan}, mode: dhcp}]}"""
            })
    void aSpecThatIsWrittenAndReadAgainIsTheSame(String keys) {
        MachineSpec spec = spec(keys);
        String entry =
                FleetEntries.of("any", spec).without(List.of("name", "account")).toString();

        assertThat(entry).doesNotContain("null");
        assertThat(spec(entry.substring(1, entry.length() - 1))).isEqualTo(spec);
    }

    @Test
    void defaultsAreNotWritten() {
        assertThat(new MaasProvider().write(options("deploy: true, erase: false, tags: []")))
                .isEmpty();
    }

    private static MaasOptions options(String keys) {
        return (MaasOptions) spec("maas: {" + keys + "}").build().options();
    }

    private static MachineSpec spec(String keys) {
        return Samples.specOn(new CloudKind("maas"), keys);
    }
}
