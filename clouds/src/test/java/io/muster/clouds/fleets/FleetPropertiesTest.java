package io.muster.clouds.fleets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.core.Samples;
import io.muster.core.files.BadInputException;
import io.muster.core.files.Trees;
import io.muster.core.json.Json;
import io.muster.core.spec.Build;
import io.muster.core.spec.Choices;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Request;
import io.muster.core.text.Texts;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class FleetPropertiesTest {
    private static final String PASSWORD = "Change-me-1";

    @Property(tries = 300)
    void everyMachineGetsItsEntrysValuesHoweverTheFileIsSaved(
            @ForAll("fleets") JsonNode fleet, @ForAll("forms") Trees.Form form) {
        Iterator<Request.Wanted> machines = Fleets.machines(form.write(fleet)).iterator();

        for (JsonNode entry : fleet.path("machines")) {
            for (int number = 1; number <= entry.path("count").asInt(1); number++) {
                Request.Wanted machine = machines.next();
                assertThat(machine.name())
                        .isEqualTo(entry.path("name").asText() + (entry.has("count") ? "-" + number : ""));
                assertThat(machine.fleet()).isEqualTo("shop");
                assertHasValuesOf(entry, machine.spec());
            }
        }
        assertThat(machines).isExhausted();
    }

    @Property
    void aDamagedFleetIsRefusedWithoutItsPasswordOrGivesSpecsThatTheLogCanHold(@ForAll("damaged") String text) {
        try {
            Request.Apply request = Fleets.read(text.getBytes(UTF_8));
            request.machines().forEach(machine -> assertSurvivesJson(machine.spec(), MachineSpec.class));
            request.pools().forEach(pool -> assertSurvivesJson(pool, Request.WantedPool.class));
        } catch (BadInputException refusal) {
            assertThat(refusal.mistakes()).isNotEmpty().allSatisfy(mistake -> {
                assertThat((long) mistake.line())
                        .isBetween(1L, (text + ".").lines().count());
                assertThat(Texts.isOneLine(mistake.message())).isTrue();
            });
            if (text.contains("adminPassword: " + PASSWORD)) {
                assertThat(refusal).hasMessageNotContaining(PASSWORD);
            }
        }
    }

    private static <T extends Record> void assertSurvivesJson(T value, Class<T> type) {
        assertThat(Json.readWhole(Json.write(value).getBytes(UTF_8), type)).contains(value);
    }

    private static void assertHasValuesOf(JsonNode entry, MachineSpec spec) {
        Build build = spec.build();
        assertThat(spec.account()).isEqualTo(entry.path("account").asText());
        assertThat(spec.choices())
                .isEqualTo(new Choices(texts(entry, "size"), texts(entry, "zone"), texts(entry, "network"), 0, null));
        assertThat(build.image()).isEqualTo(entry.path("image").asText());
        assertThat(build.securityGroups()).isEqualTo(texts(entry, "securityGroups"));
        assertThat(build.sshKey()).isEqualTo(entry.path("sshKey").textValue());
        assertThat((Number) build.diskGb()).isEqualTo(entry.path("diskGb").numberValue());
        assertThat(build.publicIp())
                .isEqualTo(entry.has("publicIp") ? entry.get("publicIp").asBoolean() : null);
        assertThat(Optional.ofNullable(build.userData()).flatMap(Samples.VAULT::open))
                .isEqualTo(Optional.ofNullable(entry.path("userData").textValue()));
        assertThat(Optional.ofNullable(spec.giveUpAfter()).map(limit -> limit.toMinutes() + "m"))
                .isEqualTo(Optional.ofNullable(entry.path("giveUpAfter").textValue()));
        assertThat(spec.labels())
                .isEqualTo(entry.path("labels")
                        .propertyStream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey, label -> label.getValue().asText())));
    }

    private static List<String> texts(JsonNode entry, String key) {
        return entry.path(key).valueStream().map(JsonNode::asText).toList();
    }

    @Provide
    Arbitrary<JsonNode> fleets() {
        return Fleets.valid();
    }

    @Provide
    Arbitrary<Trees.Form> forms() {
        return Trees.forms();
    }

    @Provide
    Arbitrary<String> damaged() {
        return Trees.damaged(Fleets.EVERY_KEY);
    }
}
