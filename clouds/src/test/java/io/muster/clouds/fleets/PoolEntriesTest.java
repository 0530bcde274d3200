package io.muster.clouds.fleets;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.core.Samples;
import io.muster.core.spec.FleetEntries;
import io.muster.core.spec.PoolEntries;
import io.muster.core.spec.PoolSpec;
import io.muster.core.spec.Request;
import io.muster.core.spec.Secret;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code muster get} prints for a pool, and what comes of applying that. */
class PoolEntriesTest {
    private static final String SECRETS =
            "userData: one, overflow: [{userData: two}, {account: sim-aws, userData: three}]";

    private static ObjectNode written(Request.WantedPool pool) {
        return PoolEntries.of(pool.name(), requireNonNullElse(pool.count(), 1), pool.spec(), pool.limits());
    }

    private static void assertReadsBack(Request.WantedPool pool) {
        ObjectNode entry = written(pool);
        Request.WantedPool again = Fleets.pools("{\"pools\": [" + entry + "]}").get(0);

        assertThat(PoolEntries.withSecretsOf(pool.spec(), again.spec())).contains(pool.spec());
        assertThat(again.limits()).isEqualTo(pool.limits());
        assertThat(again.count()).isEqualTo(requireNonNullElse(pool.count(), 1));
        pool.spec().entries().stream()
                .flatMap(spec -> spec.build().secrets())
                .forEach(secret -> assertThat(entry.toString()).doesNotContain(secret.sealed()));
    }

    /** Each entry's user data, once a file with these keys is applied over {@link #SECRETS}. */
    private static Optional<List<String>> userDataAfter(String keys) {
        PoolSpec wanted = Fleets.pool(keys.replace("MASK", Secret.MASK)).spec();
        return PoolEntries.withSecretsOf(Fleets.pool(SECRETS).spec(), wanted)
                .map(spec -> spec.entries().stream()
                        .map(entry ->
                                Samples.VAULT.open(entry.build().userData()).orElseThrow())
                        .toList());
    }

    @Property(tries = 200)
    void applyingWhatIsWrittenChangesNothing(@ForAll("pools") JsonNode fleet) {
        assertReadsBack(Fleets.pools(fleet.toString()).get(0));
    }

    @Test
    void soItIsWithEveryKeyAndWithEntriesThatDifferOnlyInASecret() {
        assertThat(Fleets.pools(Fleets.EVERY_KEY)).hasSize(2).allSatisfy(PoolEntriesTest::assertReadsBack);
        assertReadsBack(Fleets.pool(SECRETS));
        assertReadsBack(Fleets.pool("zone: [a, b], firstPlace: 2, overflow: {firstPlace: null}"));
    }

    @Test
    void usualLimitsAreLeftOutAndAnOverflowEntryHasOnlyWhatDiffers() {
        Request.WantedPool pool = Fleets.pool("""
                network: private, labels: {team: shop, site: lab}, userData: hunter2, heal: false, overflowAfter: 60s,
                overflow: [{account: sim-aws, image: base, network: null, labels: {site: null}},
                           {account: sim-azure, image: 'a:b:c:d', labels: null, userData: hunter3, azure: {adminPassword: Hunter-four-4}}]""");

        assertThat(written(pool)).isEqualTo(Fleets.tree("""
                name: web
                count: 3
                account: sim-openstack
                image: base
                size: small
                network: private
                labels: {site: lab, team: shop}
                userData: (secret)
                heal: false
                overflow:
                  - {account: sim-aws, network: null, labels: {team: shop, site: null}}
                  - account: sim-azure
                    image: a:b:c:d
                    labels: null
                    userData: (secret)
                    azure: {adminPassword: (secret)}
                """));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            userData: new, overflow: [{userData: MASK, size: large}, {account: sim-aws, userData: MASK}] | new two three
            userData: MASK, overflow: [{account: sim-aws, userData: MASK}, {userData: MASK}]             | one three two
            userData: MASK, overflow: [{account: sim-aws, userData: MASK}]                               | one three
            userData: MASK, overflow: [{userData: MASK}, {userData: new}]                                | one two new
            """)
    void aMaskedSecretStaysWithItsEntryWhenTheFileIsEdited(String keys, String userData) {
        assertThat(userDataAfter(keys)).contains(List.of(userData.split(" ", -1)));
    }

    @Test
    void aNewEntryInheritsAMaskedSecretOnlyWhereNoOtherCouldBeMeant() {
        String masked = "userData: " + Secret.MASK + ", overflow: {account: sim-maas, size: null}";
        PoolSpec wanted = Fleets.pool(masked).spec();

        assertThat(PoolEntries.withSecretsOf(Fleets.pool("userData: one").spec(), wanted))
                .contains(Fleets.pool(masked.replace(Secret.MASK, "one")).spec());
        assertThat(userDataAfter(masked)).isEmpty();
        assertThat(PoolEntries.withSecretsOf(Fleets.pool("").spec(), wanted)).isEmpty();
        assertThat(PoolEntries.withSecretsOf(null, wanted)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            count: 3                       | count: 9                                | ''
            securityGroups: [a, b]         | securityGroups: [b, a]                  | ''
            heal: true                     | heal: false, maxAge: 1d                 | heal maxAge
            protect: false                 | protect: true, rollout: {maxSurge: 2}   | protect rollout
            zone: [a, b]                   | zone: [a, b], spread: true              | spread
            overflow: {zone: b}            | overflow: {zone: b}, image: next        | image
            overflow: {zone: b}            | overflow: {zone: c}                     | overflow
            userData: a, overflow: {zone: b} | userData: b, overflow: {zone: b}      | userData
            overflow: {userData: a}        | overflow: {userData: b}, image: next    | image overflow
            """)
    void eachKeyThatDiffersIsNamedOnce(String before, String after, String keys) {
        Request.WantedPool old = Fleets.pool(before);
        Request.WantedPool now = Fleets.pool(after);

        assertThat(PoolEntries.between(old.spec(), old.limits(), now.spec(), now.limits()))
                .map(FleetEntries.Difference::key)
                .containsExactly(keys.isEmpty() ? new String[0] : keys.split(" ", -1));
    }

    @Provide
    Arbitrary<JsonNode> pools() {
        return Fleets.validPools();
    }
}
