package io.muster.status;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.lifecycle.Phase;
import org.junit.jupiter.api.Test;

class ListingsTest {
    @Test
    void aSearchKnowsTheInstanceItsHostnameAndEveryAddress() {
        String text = "x" + Samples.MARKUP;
        assertThat(Listings.knownAs(
                        Samples.machine("web", Phase.PROVISIONED, null, null).status()))
                .isEqualTo(String.join(" ", text, text, text, "fd00::7" + Samples.MARKUP));
        assertThat(Listings.knownAs(
                        Samples.machine("web", Phase.FAILED, Samples.BARE, null).status()))
                .isEmpty();
    }

    @Test
    void whatEqualsTheNameIsNotSearchedTwice() {
        assertThat(Listings.knownAs(Samples.machine("x" + Samples.MARKUP, Phase.PROVISIONED, null, null)
                        .status()))
                .isEqualTo("fd00::7" + Samples.MARKUP);
    }
}
