package io.muster.provisioner.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SharesTest {
    private static final Set<String> FOUR = Set.of("aws", "azure", "lab", "metal");
    private static final List<Shares.Offer> TWO_ALIKE =
            List.of(new Shares.Offer("a", FOUR), new Shares.Offer("b", FOUR));

    private static List<String> shareOf(String replica, List<Shares.Offer> offers, Map<String, String> holders) {
        return FOUR.stream()
                .filter(new Shares(replica, offers, holders)::isOurs)
                .sorted()
                .toList();
    }

    @Test
    void freeAccountsAreSplitEvenly() {
        assertThat(shareOf("a", TWO_ALIKE, Map.of())).containsExactly("aws", "lab");
        assertThat(shareOf("b", TWO_ALIKE, Map.of())).containsExactly("azure", "metal");
    }

    @Test
    void aLatecomerGetsHalfAndThePlanHoldsWhileTheyAreHandedOver() {
        for (Map<String, String> holders : List.of(
                Map.of("aws", "a", "azure", "a", "lab", "a", "metal", "a"),
                Map.of("aws", "a", "lab", "a", "metal", "a"),
                Map.of("azure", "a", "lab", "a", "metal", "a"),
                Map.of("aws", "b", "lab", "a", "metal", "a"))) {
            assertThat(shareOf("a", TWO_ALIKE, holders)).containsExactly("lab", "metal");
            assertThat(shareOf("b", TWO_ALIKE, holders)).containsExactly("aws", "azure");
        }
    }

    @Test
    void sharesThatDifferByOneStayAsTheyAre() {
        List<Shares.Offer> three = Stream.of("a", "b", "c")
                .map(name -> new Shares.Offer(name, FOUR))
                .toList();

        assertThat(shareOf("c", three, Map.of("aws", "c", "azure", "c", "lab", "b", "metal", "a")))
                .containsExactly("aws", "azure");
    }

    @Test
    void anAccountGoesOnlyToAReplicaThatListsIt() {
        List<Shares.Offer> offers =
                List.of(new Shares.Offer("a", Set.of("aws", "azure", "lab")), new Shares.Offer("b", Set.of("metal")));

        assertThat(shareOf("b", offers, Map.of("aws", "b", "metal", "a"))).containsExactly("metal");
    }

    @Test
    void aSilentReplicasAccountsGoToTheOthers() {
        assertThat(shareOf("a", TWO_ALIKE.subList(0, 1), Map.of("aws", "b", "azure", "b")))
                .hasSize(4);
    }

    @Test
    void anyReplicaMayStandInForAnAccountThatNoneLists() {
        assertThat(new Shares("b", TWO_ALIKE, Map.of()).isOurs("removed")).isTrue();
    }
}
