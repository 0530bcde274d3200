package io.muster.clouds.fleets;

import static io.muster.core.Samples.fleet;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.muster.core.Samples;
import io.muster.core.files.BadInputException;
import io.muster.core.files.Documents;
import io.muster.core.files.Mistake;
import io.muster.core.spec.Choices;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Names;
import io.muster.core.spec.Request;
import io.muster.core.spec.RequestReader;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class RequestReaderTest {
    private static final String CLEAN = """
            fleet: shop
            machines:
              - name: web
                count: 2
                account: lab
                image: base
                size: [small, medium]
                zone: 1
                publicIp: true
                userData: |
                  #cloud-config
                labels: {team: shöp}
            """;

    private static List<String> mistakes(String text) {
        return catchThrowableOfType(BadInputException.class, () -> fleet(text)).mistakes().stream()
                .map(Mistake::toString)
                .toList();
    }

    private static Request read(String text) {
        return Samples.reader().read(Documents.parse(text.getBytes(UTF_8)));
    }

    @Test
    void aFleetBecomesItsMachines() {
        List<Request.Wanted> machines = fleet(CLEAN);
        MachineSpec spec = machines.get(0).spec();

        assertThat(machines).extracting(Request.Wanted::name).containsExactly("web-1", "web-2");
        assertThat(machines).extracting(Request.Wanted::fleet).containsOnly("shop");
        assertThat(spec.choices()).isEqualTo(new Choices(List.of("small", "medium"), List.of("1"), List.of(), 0, null));
        assertThat(spec.labels()).isEqualTo(Map.of("team", "shöp"));
        assertThat(Samples.VAULT.open(spec.build().userData())).contains("#cloud-config\n");
    }

    static Stream<byte[]> otherSpellings() {
        return Stream.of(
                ("\uFEFF" + CLEAN).getBytes(UTF_8),
                CLEAN.replace("\n", "\r\n").getBytes(UTF_8),
                CLEAN.getBytes(StandardCharsets.UTF_16),
                ("\uFEFF" + CLEAN).getBytes(StandardCharsets.UTF_16LE),
                ("---\n# ours\n" + CLEAN + "---\n").getBytes(UTF_8),
                CLEAN.replace("count: 2", "count: \"2\"")
                        .replace("true", "Yes")
                        .replace("base", "' base '")
                        .getBytes(UTF_8),
                ("x-common: &common {image: base, count: 9}\n" + CLEAN.replace("image: base", "<<: *common"))
                        .getBytes(UTF_8),
                """
                {
                \t"fleet": "shop", "name": "web", "count": 2, "account": "lab", "image": "base", "size": ["small", "medium"],
                \t"zone": 1, "publicIp": true, "userData": "#cloud-config\\n", "labels": {"team": "sh\\u00f6p"}, "sshKey": null
                }""".getBytes(UTF_8));
    }

    @ParameterizedTest
    @MethodSource("otherSpellings")
    void otherSpellingsGiveTheSameMachines(byte[] file) {
        assertThat(fleet(file)).isEqualTo(fleet(CLEAN));
    }

    @Test
    void spreadStartsEachMachineAtTheNextPlace() {
        assertThat(fleet("{name: no, count: 3, account: lab, image: base, size: small, zone: [a, b], spread: true}"))
                .map(machine -> machine.name() + " " + machine.spec().choices().placements())
                .containsExactly(
                        "no-1 [small in a, small in b]",
                        "no-2 [small in b, small in a]",
                        "no-3 [small in a, small in b]");
    }

    @Test
    void allOfAFilesMistakesAreReportedAtOnceWithTheirLines() {
        assertThat(mistakes("""
                machines:
                  - name: Web
                    account: lab
                    imgae: base
                    size: small
                    giveUpAfter: 30
                  - name: db
                    account: lba
                    count: many
                """))
                .containsExactly(
                        "line 2: `name` must be " + Names.RULE + ", not `Web`",
                        "line 2: `image` is required on openstack",
                        "line 4: unknown key `imgae`; did you mean `image`?",
                        "line 6: `giveUpAfter` must be a duration above zero with its unit, such as 90s, 30m or 2h, not `30`",
                        "line 8: unknown account `lba`; did you mean `lab`?",
                        "line 9: `count` must be a whole number from 0 to 10000, not `many`");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            aws: {spot: true}                  | `aws` does not apply
            diskType: ssd                      | `diskType` needs `diskGb`
            openstack: {floatingIpNetwork: x}  | needs `publicIp: true`
            labels: {a/b: c}                   | cannot be set on openstack
            labels: {muster-token: c}          | is reserved
            volumes: [{size: 1}]               | did you mean `sizeGb`?
            image: [a, b]                      | needs a single value
            sshKey: a, sshKey: b               | is given twice
            """)
    void whatCannotBeHonouredIsRefusedWithTheReason(String keys, String reason) {
        assertThatThrownBy(() -> Samples.spec(keys)).hasMessageContaining(reason);
    }

    @Test
    void twoEntriesCannotNameOneMachine() {
        assertThat(mistakes(CLEAN + "  - {name: web-2, account: lab, image: base, size: small}"))
                .containsExactly("line 13: machine `web-2` is already named on line 3");
    }

    @Test
    void aSyntaxErrorDoesNotQuoteItsLine() {
        assertThat(mistakes("name: web\nuserData: \"hunter2\" oops\n"))
                .singleElement()
                .asString()
                .startsWith("line 2: not valid YAML")
                .doesNotContain("hunter2");
    }

    @Test
    void aSyntaxErrorThatTheEyeCannotSeeIsNamed() {
        assertThat(mistakes(CLEAN.replace("fleet: ", "fleet:\u00A0")))
                .singleElement()
                .asString()
                .contains("no-break space");
        assertThat(mistakes("// ours\n" + CLEAN + "// end\n"))
                .singleElement()
                .asString()
                .contains("starts with #");
    }

    @Test
    void whatWouldExhaustTheServiceIsRefused() {
        StringBuilder laughs = new StringBuilder("x-0: &a0 [a, a, a, a, a, a, a, a, a, a]\n");
        for (int i = 1; i < 12; i++) {
            laughs.append("x-%d: &a%d [%s]\n"
                    .formatted(i, i, String.join(", ", Collections.nCopies(10, "*a" + (i - 1)))));
        }
        String entry = "{name: web, account: lab, image: base, size: small, count: 10000";

        assertThat(mistakes(laughs.toString())).singleElement().asString().contains("counting what aliases repeat");
        assertThat(mistakes("[".repeat(100_000))).singleElement().asString().contains("levels deep");
        assertThat(mistakes(entry + ", userData: " + "x".repeat(40_000) + "}"))
                .singleElement()
                .asString()
                .contains("split the request");
        assertThat(fleet(entry + "}")).hasSize(10_000);
    }

    @Test
    void aCommandNamesItsMachine() {
        assertThat(read("{\"retry\": \"web-1\"}")).isEqualTo(new Request.Retry("web-1", null));
        assertThat(read("{\"destroy\": \"web-1\", \"uid\": \"u\", \"requestId\": \"r\"}"))
                .isEqualTo(new Request.Destroy("web-1", "u"));
        assertThatThrownBy(() -> read("{\"retry\": \"a\", \"destroy\": \"a\"}")).hasMessageContaining("either");
    }

    @Test
    void theIdOfAWrongRequestIsStillFound() {
        assertThat(RequestReader.requestId(Documents.parse("{\"requestId\": 7, \"name\": []}".getBytes(UTF_8))))
                .contains("7");
    }

    @Test
    void coresAndMemoryMayBeADefault() {
        String entry = "name: a, account: sim-aws, image: base";
        String size = "size: {cores: 2, memoryGb: 4}";

        assertThat(Fleets.machines("{defaults: {%s}, machines: [{%s}]}".formatted(size, entry)))
                .isEqualTo(Fleets.machines("machines: [{%s, %s}]".formatted(entry, size)));
    }

    @Test
    void defaultsServeEachEntryOfTheirDocumentAndLabelsMerge() {
        List<Request.Wanted> machines = Samples.fleet("""
                defaults: {account: lab, image: base, size: small, zone: az1, labels: {team: shop, tier: web}}
                machines:
                  - name: a
                  - {name: b, size: large, zone: null, labels: {tier: db}}
                  - {name: c, labels: {team: null}}
                ---
                {name: d, account: lab, image: base, size: small}
                """);

        assertThat(machines)
                .map(Request.Wanted::spec)
                .containsExactly(
                        Samples.spec("zone: az1, labels: {team: shop, tier: web}"),
                        Samples.spec("size: large, labels: {team: shop, tier: db}"),
                        Samples.spec("zone: az1, labels: {tier: web}"),
                        Samples.spec(""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            imgae: base             | line 1: unknown key `imgae`; did you mean `image`?
            name: web               | line 1: `name` cannot be a default, since each entry needs its own
            userDataFile: /etc/motd | line 1: the server opens no file: apply this with the muster command, or put the text in `userData`
            """)
    void aMistakeInTheDefaultsIsToldOnceOnItsOwnLine(String key, String mistake) {
        String fleet =
                "defaults: {account: lab, image: base, size: small, " + key + "}\nmachines:\n- name: a\n- name: b";

        assertThatThrownBy(() -> Samples.fleet(fleet)).hasMessage(mistake);
    }
}
