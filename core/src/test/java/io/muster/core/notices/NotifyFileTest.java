package io.muster.core.notices;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.muster.core.files.BadInputException;
import io.muster.core.spec.Vault;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NotifyFileTest {
    private static final Vault VAULT = new Vault("k".repeat(32));
    private static final String ADDRESS = "https://chat.example/hooks/s3cret";

    /** {@code HOOK} stands for an address. */
    static List<NoticeRule> rules(String... rules) {
        String text = "notify:\n- " + String.join("\n- ", rules).replace("HOOK", ADDRESS);
        return NotifyFile.parse(text.getBytes(UTF_8), VAULT::fingerprint).rules();
    }

    @Test
    void aRuleIsReadOnceForEachKindAndNeverShowsItsAddress() {
        List<NoticeRule> rules = rules(
                "{when: [held, failed, braked, account-failing], for: 30m, fleets: [shop], webhook: 'HOOK', secretFile: key}");

        assertThat(rules).extracting(NoticeRule::kind).containsExactly(TroubleKind.values());
        assertThat(rules).extracting(NoticeRule::id).doesNotHaveDuplicates();
        assertThat(rules.get(0).after()).isEqualTo(Duration.ofMinutes(30));
        assertThat(rules.get(0).webhook().address()).hasToString(ADDRESS);
        assertThat(rules.get(0).webhook().secretFile()).isEqualTo("key");
        assertThat(rules.toString()).contains("line 2").doesNotContain("s3cret", "chat.example");
    }

    @Test
    void rulesThatSayTheSameCountOnce() {
        assertThat(rules(
                        "{when: held, webhook: 'HOOK'}",
                        "{when: held, for: 0, webhook: 'HOOK'}",
                        "{when: held, for: 0s, fleets: '*', webhook: 'HOOK'}"))
                .hasSize(1);
    }

    @Test
    void aRuleKeepsItsIdWhileTheFileChangesAroundIt() {
        String id = rules("{when: held, for: 1h, fleets: [a, b], webhook: 'HOOK'}")
                .get(0)
                .id();

        assertThat(rules(
                        "{when: held, for: 1h, fleets: [a, b], webhook: 'HOOK2'}",
                        "{when: held, for: 2h, fleets: [a, b], webhook: 'HOOK', secretFile: new}",
                        "{when: held, for: 1h, fleets: [a], webhook: 'HOOK', secretFile: new}",
                        "{when: [failed, held], for: 60m, fleets: [b, a], webhook: 'HOOK', secretFile: new}"))
                .extracting(rule -> rule.id().equals(id))
                .containsExactly(false, false, false, false, true);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {webhook: 'HOOK'}                                  | `when` is required
            {when: [], webhook: 'HOOK'}                        | `when` is required
            {when: [hold], webhook: 'HOOK'}                    | held, failed, braked, account-failing, not `hold`
            {when: held}                                       | `webhook` is required
            {when: held, for: 30, webhook: 'HOOK'}             | `for` must be a duration
            {when: held, fleets: [], webhook: 'HOOK'}          | `fleets` is empty
            {when: held, fleet: shop, webhook: 'HOOK'}         | unknown key `fleet`
            {when: held, 'HOOK': webhook}                      | unknown key
            {when: 'HOOK'}                                     | `when` takes
            {when: held, webhook: chat.example/s3cret}         | must be an https or http address
            {when: held, webhook: 'file:///s3cret'}            | must be an https or http address
            {when: held, webhook: 'HOOK s3cret'}               | must be an https or http address
            {when: held, webhook: 'https://a:s3cret@b.example'} | without a user name
            {when: held, webhook: 'https://b.example:99999/'}  | must be an https or http address
            {when: held, webhook: 'HOOK', secretFile: whsec_s3cret} | not the secret itself
            """)
    void aMistakeIsNamedWithoutAnySecret(String rule, String mistake) {
        assertThatThrownBy(() -> rules(rule))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("line 2")
                .hasMessageContaining(mistake)
                .hasMessageNotContaining("s3cret");
    }

    @Test
    void oneWebhookHasOneSecret() {
        assertThatThrownBy(
                        () -> rules("{when: held, webhook: 'HOOK', secretFile: a}", "{when: failed, webhook: 'HOOK'}"))
                .hasMessageContaining("line 3: the rule on line 2 has the same `webhook`");
    }
}
