package io.muster.clouds.fleets;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.Samples;
import io.muster.core.files.Mistake;
import io.muster.core.spec.Build;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Request;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What YAML libraries and people read differently gives what was written, or a mistake. */
class PitfallsTest {
    private static final String START = "name: web\naccount: sim-openstack\nsize: small\n";

    private static String file(String rest) {
        return START
                + (rest.startsWith("image") ? "" : "image: base\n")
                + rest.replace('⏎', '\n').replace('→', '\t');
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "01",
                "010",
                "22.04",
                "22.10",
                "1e3",
                "0x10",
                "0o17",
                "1_000",
                "1:30",
                "no",
                "OFF",
                "2030-01-01",
                ".inf"
            })
    void textStaysAsItIsWritten(String text) {
        MachineSpec spec = Fleets.machines(file("image: %1$s⏎zone: [%1$s]⏎labels: {%1$s: %1$s}".formatted(text)))
                .get(0)
                .spec();

        assertThat(spec.build().image()).isEqualTo(text);
        assertThat(spec.choices().zones()).containsExactly(text);
        assertThat(spec.labels()).isEqualTo(Map.of(text, text));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '§', textBlock = """
            diskGb: 040                          => diskGb: 40
            diskGb: " 40.0 "                     => diskGb: 40
            diskGb: !!int "40"                   => diskGb: 40
            zone:→[a,→b]→# tabs                  => zone: [a, b]
            zone: \u200Ba\u202F                  => zone: a
            zone\u00A0: a                        => zone: a
            zone: !!null "null"                  => zone: null
            zone: !!str null                     => zone: "null"
            zone: [a, a]                         => zone: a
            zone: ~⏎labels:⏎volumes:⏎openstack:  => x-nothing: at all
            labels: {a: null, b: ""}             => labels: {b: ''}
            whenBusy: Skip                       => whenBusy: skip
            zone: >⏎  a⏎                         => zone: a
            userData: >⏎  #!/bin/sh -e⏎⏎  ls⏎    => userData: "#!/bin/sh -e\\nls\\n"
            userData: '#cloud-config⏎⏎  a: b'    => userData: "#cloud-config\\na: b"
            userData: |⏎  a: | #!b⏎  →c⏎         => userData: "a: | #!b\\n\\tc\\n"
            <<: [{zone: a}, {zone: b, size: c}]  => zone: a
            """)
    void anotherSpellingGivesTheSameMachine(String spelling, String clean) {
        assertThat(Fleets.machines(file(spelling))).isEqualTo(Fleets.machines(file(clean)));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '§', textBlock = """
            count: 1e3                                => line 5: `count` must be a whole number
            count: 0x10                               => line 5: `count` must be a whole number
            count: 1.000                              => line 5: `count` must be a whole number
            count: 1,000                              => line 5: `count` must be a whole number
            diskGb: 40GB                              => line 5: `diskGb` must be a whole number
            count:                                    => line 5: `count` has no value
            fleet:                                    => line 5: `fleet` has no value
            protect:                                  => line 5: `protect` has no value
            zone:                                     => line 5: `zone` has no value
            image:                                    => line 4: `image` has no value
            zone: ""                                  => line 5: `zone` must be one line of 1 to
            zone:⏎  - a⏎  -                           => line 7: `zone` needs a single value here, not nothing
            labels:⏎  colour: #fff                    => line 6: `colour` has no value
            zone: az1, az2                            => line 5: `zone` reads as one name
            zone:⏎  -az1⏎  -az2                       => line 6: `zone` reads as one name
            zone:⏎  - az1⏎    - az2                   => line 6: `zone` reads as one name
            sshKey: “ops”                             => line 5: `sshKey` starts with a typographic quote
            sshKey: ${KEY}                            => line 5: `sshKey` is a ${…} that nothing has filled in
            sshKey: "\\ud800"                         => line 5: `sshKey` has half of a character's escape
            Zone: a                                   => line 5: unknown key `Zone`; did you mean `zone`?
            security_groups: [a]                      => line 5: unknown key `security_groups`; did you mean `securityGroups`?
            zone: a⏎"zone ": b                        => line 6: `zone` is given twice
            x-a: &a {zone: a,⏎  zone: b}⏎<<: *a       => line 6: `zone` is given twice, first on line 5
            userData: #cloud-config                   => line 5: `userData` would lose its comments or line breaks
            userData:⏎  #!/bin/sh⏎  reboot            => line 5: `userData` would lose
            userData:⏎  #cloud-config⏎  packages: [a] => line 5: `userData` would lose
            userData: >⏎  #cloud-config⏎  a: b        => line 5: `userData` would lose
            userData: "#!/bin/sh⏎  apt update"        => line 5: `userData` would lose
            userData: ls⏎  pwd                        => line 5: `userData` would lose
            """)
    void whatWouldBeMisreadIsRefused(String rest, String mistake) {
        assertThat(Fleets.mistakes(file(rest))).singleElement().asString().startsWith(mistake);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            {name: a, account: sim-aws, image: base, size: []}  => `size` is required on aws
            {name: a, account: sim-maas, maas: {memory: 64}}    => `memory` must be an amount such as 64GiB
            [{name: a, account: sim-maas}]                      => a list of machines goes under the key `machines`
            machines: []                                        => `machines` must list at least one machine
            """)
    void whatWouldSayNothingIsRefused(String text, String mistake) {
        assertThat(Fleets.mistakes(text))
                .singleElement()
                .extracting(Mistake::message)
                .asString()
                .startsWith(mistake);
    }

    @Test
    void whatLooksLikeASlipIsMeantInQuotes() {
        Build build = Fleets.machines(file("image: '${A}'⏎securityGroups: 'a, b'⏎sshKey: '“c”'"))
                .get(0)
                .spec()
                .build();

        assertThat(List.of(build.image(), build.securityGroups().get(0), build.sshKey()))
                .containsExactly("${A}", "a, b", "“c”");
    }

    @Test
    void aFilesLineEndsDoNotReachItsUserDataButEscapedOnesDo() {
        assertThat(userData(file("userData: |⏎  #!/bin/sh⏎  ls⏎").replace("\n", "\r\n")))
                .isEqualTo("#!/bin/sh\nls\n");
        assertThat(userData(file("userData: \"rem cmd\\r\\ndir\\r\\n\""))).isEqualTo("rem cmd\r\ndir\r\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFF{name: a, account: sim-maas}\n---\n\uFEFFname: b\naccount: sim-maas\n...\n",
                "{\"name\": \"a\", \"account\": \"sim-maas\"}\n{\"name\": \"b\", \"account\": \"sim-maas\"}\n",
                "// ours\n{\"machines\": [\n\t{\"name\": \"a\", \"account\": \"sim-maas\"}, /* and */\n\t{\"name\": \"b\", \"account\": \"sim-maas\"},\n]}"
            })
    void joinedFilesAndJsonWithCommentsAreRead(String text) {
        assertThat(Fleets.machines(text)).extracting(Request.Wanted::name).containsExactly("a", "b");
    }

    private static String userData(String text) {
        return Samples.VAULT
                .open(Fleets.machines(text).get(0).spec().build().userData())
                .orElseThrow();
    }
}
