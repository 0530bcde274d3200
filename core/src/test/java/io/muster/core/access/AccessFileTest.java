package io.muster.core.access;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.muster.core.api.ProblemException;
import io.muster.core.files.BadInputException;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccessFileTest {
    private static final String FILE = """
            teams:
              ci:
                members: [ci, "group:builders", "topic:muster.requests.ci"]
                fleets: [ci, "ci-*"]
                accounts: [lab]
              shop:
                members: ["group:sellers"]
                fleets: "*-shop*eu"
            others: deny
            """;

    private static AccessFile parse(String text) {
        return AccessFile.parse(text.getBytes(UTF_8));
    }

    @ParameterizedTest
    @CsvSource({
        "ci, true",
        "ci-1, true",
        "cider, false",
        "xci, false",
        "a-shop-eu, true",
        "a-shopeu, true",
        "a-shop-eu2, false",
        "shop-eu, false"
    })
    void aCallerInTwoTeamsHasTheFleetsOfBoth(String fleet, boolean seen) {
        assertThat(parse(FILE)
                        .rightsOf("oidc:ann", Set.of("builders", "sellers"))
                        .seesFleet(fleet))
                .isEqualTo(seen);
    }

    @Test
    void aGroupIsNoTokenAndATokenNoGroup() {
        assertThatThrownBy(() -> parse(FILE).rightsOf("builders", Set.of("ci"))).hasMessageContaining("others: deny");
    }

    @Test
    void othersHaveNoLimitsUnlessTheyAreDenied() {
        AccessFile allowing = parse(FILE.replace("others: deny", ""));

        assertThat(allowing.rightsOf("deploy", Set.of()).isUnlimited()).isTrue();
        assertThat(allowing.rightsOfTopic("muster.requests").isUnlimited()).isTrue();
        assertThatThrownBy(() -> allowing.rightsOfTopic("muster.requests.former"))
                .hasMessageContaining("is no team's");
        assertThatThrownBy(() -> parse(FILE).rightsOfTopic("muster.requests")).hasMessageContaining("others: deny");
    }

    @Test
    void aFileThatWasNeverReadKeepsCallersOutAndRequestsWaiting() {
        assertThatThrownBy(() -> AccessFile.UNREAD.rightsOf("deploy", Set.of()))
                .hasMessageContaining("only the main token");
        assertThatThrownBy(() -> AccessFile.UNREAD.rightsOfTopic("muster.requests"))
                .isInstanceOfSatisfying(
                        ProblemException.class,
                        refusal -> assertThat(refusal.problem().status()).isEqualTo(503));
    }

    @Test
    void aFileFromWindowsIsTheSame() {
        assertThat(AccessFile.parse(("\uFEFF" + FILE.replace("\n", "\r\n")).getBytes(UTF_16LE)))
                .isEqualTo(parse(FILE));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "'# nothing yet' | `teams` is required",
                "team: {} | unknown key `team`",
                "teams: {ci: {members: [ci]}} | needs `fleets`",
                "teams: {ci: {fleets: [ci], maxMachine: 5}} | maxMachines",
                "'teams:\n  ci:\n    fleets: ci\n    maxMachines:' | has no value",
                "'teams:\n  ci:\n    fleets: ci\n    accounts:' | `accounts` has no value",
                "teams: {ci: {fleets: [\"ci-?\"]}} | no such name",
                "teams: {ci: {fleets: [ci], members: [token]}} | the main token",
                "teams: {ci: {fleets: [ci], members: [\"topic:muster.events\"]}} | muster.requests.NAME",
                "teams: {ci: {fleets: [ci], members: [\"groups:x\"]}} | is no member",
                "teams: [ci] | must be a mapping",
                "{teams: {}, others: refuse} | `others` must be"
            })
    void aMistakeIsNamed(String text, String message) {
        assertThatThrownBy(() -> parse(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }
}
