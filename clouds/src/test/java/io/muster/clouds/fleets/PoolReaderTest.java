package io.muster.clouds.fleets;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.core.files.Mistake;
import io.muster.core.files.Trees;
import io.muster.core.spec.Amount;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.PoolLimits;
import io.muster.core.spec.PoolSpec;
import io.muster.core.spec.Request;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PoolReaderTest {
    private static List<String> mistakes(String text) {
        return Fleets.mistakes(text).stream().map(Mistake::toString).toList();
    }

    private static MachineSpec machine(String keys) {
        return Fleets.machines("{name: web, " + keys + "}").get(0).spec();
    }

    @Test
    void aPoolHasAMachinesSpecAndTheUsualLimits() {
        assertThat(Fleets.pool(""))
                .isEqualTo(new Request.WantedPool(
                        "web",
                        "default",
                        3,
                        new PoolSpec(List.of(machine("account: sim-openstack, image: base, size: small")), false),
                        new PoolLimits(
                                new Amount(1, false),
                                new Amount(0, false),
                                3,
                                new PoolLimits.Healing(Duration.ofMinutes(5), new Amount(40, true)),
                                null,
                                Duration.ofMinutes(1)),
                        null));
        assertThat(Fleets.pool("heal: true, rollout: {}, overflow: []")).isEqualTo(Fleets.pool(""));
        assertThat(Fleets.pool("heal: no").limits().heal()).isNull();
        assertThat(Fleets.pool("count: null").count()).isNull();
    }

    @Test
    void eachLimitIsRead() {
        assertThat(Fleets.pools(Fleets.EVERY_KEY).get(0).limits())
                .isEqualTo(new PoolLimits(
                        new Amount(2, false),
                        new Amount(25, true),
                        5,
                        new PoolLimits.Healing(Duration.ofMinutes(10), new Amount(50, true)),
                        Duration.ofDays(30),
                        Duration.ofMinutes(2)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            maxSurge: 25%, maxUnavailable: 25%   | 8  | 13
            maxSurge: 1%                         | 10 | 11
            maxSurge: 0%, maxUnavailable: 1%     | 9  | 10
            maxSurge: "2", maxUnavailable: 100 % | 0  | 12
            maxSurge: 2.0, maxUnavailable: 20    | 0  | 12
            """)
    void aRollOfTenCanAlwaysMove(String rollout, int floor, int ceiling) {
        PoolLimits limits = Fleets.pool("rollout: {" + rollout + "}").limits();

        assertThat(List.of(limits.floor(10), limits.ceiling(10))).containsExactly(floor, ceiling);
    }

    @Test
    void eachOverflowEntryLiesOverThePoolAndTheDefaultsAndNotOverTheEntryBefore() {
        PoolSpec spec = Fleets.pools("""
                defaults: {account: sim-openstack, network: private, labels: {team: shop}}
                pools:
                  - name: web
                    image: base
                    size: small
                    protect: true
                    labels: {site: lab}
                    overflow:
                      - {account: sim-aws, size: t3.small, network: null, labels: {site: null, billed: hourly}}
                      - {zone: az2, labels: null}
                """).get(0).spec();

        assertThat(spec.entries())
                .containsExactly(
                        machine("account: sim-openstack, image: base, size: small, network: private, protect: true,"
                                + " labels: {team: shop, site: lab}"),
                        machine("account: sim-aws, image: base, size: t3.small, protect: true,"
                                + " labels: {team: shop, billed: hourly}"),
                        machine("account: sim-openstack, image: base, size: small, network: private, protect: true,"
                                + " zone: az2"));
    }

    @Test
    void spreadStartsEachMemberAtTheNextPlaceOfItsEntry() {
        PoolSpec spec = Fleets.pool("zone: [a, b], spread: true, overflow: {zone: [x, y, z]}")
                .spec();

        assertThat(IntStream.rangeClosed(1, 3).mapToObj(number -> zone(spec, 0, number) + zone(spec, 1, number)))
                .containsExactly("ax", "by", "az");
    }

    private static String zone(PoolSpec spec, int entry, int number) {
        return spec.forMember(entry, number).choices().firstPlacement().zone();
    }

    @Test
    void doubtfulUserDataInAnyEntryGetsACaution() {
        assertThat(Fleets.pool("overflow: {userData: \"#!/bin/sh\\necho ${muster.name}\"}")
                        .caution())
                .contains("`expand: true`");
    }

    @Property(tries = 100)
    void aPoolIsTheSameHoweverItsFileIsSaved(@ForAll("pools") JsonNode fleet, @ForAll("forms") Trees.Form form) {
        assertThat(Fleets.read(form.write(fleet)).pools()).isEqualTo(Fleets.pools(fleet.toString()));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '"', textBlock = """
            rollout: {maxSurge: 0}                       => `maxSurge` and `maxUnavailable` both 0
            rollout: {maxSurge: 0%, maxUnavailable: 0%}  => `maxSurge` and `maxUnavailable` both 0
            rollout: {maxSurge: -1}                      => `maxSurge` must be a number of members or a whole percentage
            rollout: {maxUnavailable: 0.25}              => such as 2 or 25%, not `0.25`
            rollout: {brakeAfter: 0}                     => `brakeAfter` must be a whole number from 1
            heal: 5m                                     => `heal` must be true or false
            maxAge: 30                                   => `maxAge` must be a duration
            volumes: {name: data, sizeGb: 9, keep: true} => the pool needs `rollout: {maxSurge: 0, maxUnavailable: 1}`
            ttl: 8h                                      => use `maxAge`, or give a claim a `ttl`
            ttl: 8h, overflow: {zone: b}                 => use `maxAge`, or give a claim a `ttl`
            adopt: abc                                   => a pool cannot `adopt`
            account: sim-maas, image: null, size: null, count: 1, maas: {hostname: n1} => cannot ask for one node by its name
            name: null                                   => `name` is required
            replicas: 3                                  => unknown key `replicas`; did you mean `count`?
            overflows: []                                => unknown key `overflows`; did you mean `overflow`?
            maxSurge: 2                                  => `maxSurge` goes under `rollout`
            nonesuch: 1, overflow: {zone: b}             => unknown key `nonesuch`; known are account, aws
            rollout: {max_surge: 2}                      => did you mean `maxSurge`?
            heal: {within: 5m}                           => unknown key `within`; known are after, atMost
            ready: {tcp: 22, tpc: 1}, overflow: {zone: b} => unknown key `tpc`
            overflow: {zone: b, flavor: large}           => unknown key `flavor`; did you mean `size`?
            overflow: {zone: b, ready: {tcp: 22, tpc: 1}} => in entry 1 of `overflow`, unknown key `tpc`
            overflow: [sim-aws]                          => each entry of `overflow` must be a mapping
            overflow: {account: sim-asw}                 => in entry 1 of `overflow`, unknown account `sim-asw`; did you mean `sim-aws`?
            overflow: {account: null}                    => in entry 1 of `overflow`, `account` is required
            overflow: [{zone: b}, {image: null}]         => in entry 2 of `overflow`, `image` is required on openstack
            overflow: {account: sim-aws, diskType: ssd}  => in entry 1 of `overflow`, a volume's type on aws is one of
            labels: {'aws:a': b}, overflow: {account: sim-aws} => in entry 1 of `overflow`, label `aws:a` cannot be set on aws
            overflow: {ttl: 8h}                          => in entry 1 of `overflow`, a `ttl` would end all members
            overflow: {adopt: abc}                       => in entry 1 of `overflow`, a pool cannot `adopt`
            zone: [a, b], spread: true, overflow: {firstPlace: 2, size: large} => `firstPlace` cannot go with `spread`
            overflow: {account: sim-maas, image: null, size: null, maas: {interfaces: {name: a, mac: '52:54:00:12:34:56'}}} => which only one node can have
            overflow: {zone: b, count: 2}                => `count` is for the whole pool, and not for entry 1 of `overflow`
            overflow: {zone: b, protect: true}           => `protect` is for the whole pool
            overflow: {zone: b, overflow: {zone: c}}     => `overflow` is for the whole pool
            overflow: {size: small}                      => entry 1 of `overflow` asks for the same as the pool itself
            overflow: [{zone: b}, {zone: [b]}]           => entry 2 of `overflow` asks for the same as an earlier one
            """)
    void whatCouldNotWorkIsRefusedOnce(String keys, String refusal) {
        assertThat(mistakes(Fleets.withPool(keys))).singleElement().asString().contains(refusal);
    }

    @Test
    void aKeptVolumeGoesOnlyWhereItCanFollowItsMember() {
        String keeping = "volumes: {name: data, sizeGb: 9, keep: true}, rollout: {maxSurge: 0, maxUnavailable: 1}, ";

        assertThat(Fleets.pool(keeping + "overflow: {size: large}").spec().entries())
                .hasSize(2)
                .allSatisfy(entry -> assertThat(entry.keptVolume("data")).isPresent());
        assertThat(List.of("account: sim-aws", "volumes: null", "volumes: {name: data, sizeGb: 10, keep: true}"))
                .allSatisfy(entry -> assertThat(mistakes(Fleets.withPool(keeping + "overflow: {" + entry + "}")))
                        .singleElement()
                        .asString()
                        .contains("entry 1 of `overflow` must have the pool's `account` and its kept volumes"));
    }

    @Test
    void allMistakesAreToldWithTheirLinesAndAnInheritedOneWithItsEntry() {
        assertThat(mistakes("""
                pools:
                  - name: web
                    account: sim-openstack
                    image: base
                    size: small
                    diskGb: lots
                    openstack: {floatingIpNetwork: public}
                    publicIp: true
                    overflow:
                      - size: large
                        zoen: az2
                      - account: sim-aws
                  - {name: web, account: sim-maas}
                """))
                .containsExactly(
                        "line 6: `diskGb` must be a whole number from 1 to 65536, not `lots`",
                        "line 7: in entry 2 of `overflow`, `openstack` does not apply, since the account is on aws;"
                                + " that entry has it from the pool, unless it gives its own or `openstack: null`",
                        "line 11: unknown key `zoen`; did you mean `zone`?",
                        "line 13: pool `web` is already named on line 2");
    }

    @Test
    void aMachineCannotHaveAMembersNameEvenInAnotherDocument() {
        String fleets = Fleets.withPool("") + "\n---\n{fleet: blog, account: sim-maas, name: %s}";

        assertThat(mistakes(fleets.formatted("web, count: 500")))
                .containsExactly("line 3: machine `web-1` has the name of a member of pool `web`, on line 1;"
                        + " rename it, or remove it for the pool to take it in");
        assertThat(mistakes(fleets.formatted("web-99999"))).hasSize(1);
        assertThat(List.of("web", "web-0", "web-01", "web-1a", "web-1-1", "web-100000"))
                .allSatisfy(name -> assertThat(mistakes(fleets.formatted(name))).isEmpty());
    }

    @Test
    void aFleetOfNoPoolsIsToldSo() {
        assertThat(mistakes("fleet: shop\npools: []"))
                .containsExactly("line 2: `pools` must list at least one pool, or `machines` one machine");
    }

    @Provide
    Arbitrary<JsonNode> pools() {
        return Fleets.validPools();
    }

    @Provide
    Arbitrary<Trees.Form> forms() {
        return Trees.forms();
    }
}
