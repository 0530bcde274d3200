package io.muster.engine.leases;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.engine.store.LeaseTable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LeaseSharesTest {
    private static final Set<String> FOUR = Set.of("aws", "azure", "lab", "metal");
    private static final List<LeaseTable.Offer> TWO_ALIKE =
            List.of(new LeaseTable.Offer("a", FOUR), new LeaseTable.Offer("b", FOUR));

    private static List<String> shareOf(String replica, List<LeaseTable.Offer> offers, Map<String, String> holders) {
        return FOUR.stream()
                .filter(new LeaseShares(replica, offers, holders)::isOurs)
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
        List<LeaseTable.Offer> three = Stream.of("a", "b", "c")
                .map(name -> new LeaseTable.Offer(name, FOUR))
                .toList();

        assertThat(shareOf("c", three, Map.of("aws", "c", "azure", "c", "lab", "b", "metal", "a")))
                .containsExactly("aws", "azure");
    }

    @Test
    void anAccountGoesOnlyToAReplicaThatListsIt() {
        List<LeaseTable.Offer> offers = List.of(
                new LeaseTable.Offer("a", Set.of("aws", "azure", "lab")), new LeaseTable.Offer("b", Set.of("metal")));

        assertThat(shareOf("b", offers, Map.of("aws", "b", "metal", "a"))).containsExactly("metal");
    }

    @Test
    void aSilentReplicasAccountsGoToTheOthers() {
        assertThat(shareOf("a", TWO_ALIKE.subList(0, 1), Map.of("aws", "b", "azure", "b")))
                .hasSize(4);
    }

    @Test
    void anyReplicaMayStandInForAnAccountThatNoneLists() {
        assertThat(new LeaseShares("b", TWO_ALIKE, Map.of()).isOurs("removed")).isTrue();
    }
}
