package io.muster.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.simulator.openstack.control.OpenStackAct;
import io.muster.simulator.openstack.control.OpenStackSettings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpenStackListTest extends OpenStackFixture {
    private String second;

    @BeforeEach
    void buildThree() {
        build("'name': 'db-1', 'tags': ['shop', 'one']");
        second = build("'name': 'db-12', 'tags': ['shop', 'two']");
        cloud.perform(new OpenStackAct.AddServer("DB-1", List.of("ONE"), Map.of("owner", "other")));
    }

    private List<String> list(String query) {
        return client.get(OpenStackClient.SERVERS + "/detail?" + query).names("servers");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name=db-1                 | DB-1 db-12 db-1
            name=%5Edb-1%24           | DB-1 db-1
            tags=one                  | DB-1 db-1
            tags=shop,one             | db-1
            tags-any=two,one          | DB-1 db-12 db-1
            tags-any=shop,one&limit=2 | DB-1 db-12
            not-tags=shop,one         | DB-1 db-12
            not-tags-any=shop         | DB-1
            metadata=owner            | DB-1 db-12 db-1
            uuid=nothing              | DB-1 db-12 db-1
            """)
    void filtersWorkOrAreDroppedAsInNova(String query, String names) {
        assertThat(list(query)).containsExactly(names.split(" ", -1));
    }

    @Test
    void anOldMicroversionDropsWhatItDoesNotKnow() {
        assertThat(client.get(OpenStackClient.SERVERS + "?colour=red").status()).isEqualTo(400);

        client.microversion = "2.25";
        assertThat(list("tags=two&colour=red")).hasSize(3);
    }

    @Test
    void aFullPageLinksToTheNextEvenIfItsMarkerIsDeletedOrNothingFollows() {
        cloud.set(OpenStackSettings.PAGE_SIZE, 1);
        Response first = client.get(OpenStackClient.SERVERS + "?tags=shop&limit=50");
        cloud.perform(new OpenStackAct.VanishServer(second));
        Response next = client.get(first.text("/servers_links/0/href"));
        Response last = client.get(next.text("/servers_links/0/href"));

        assertThat(first.names("servers")).containsExactly("db-12");
        assertThat(next.names("servers")).containsExactly("db-1");
        assertThat(last.raw().body()).isEqualTo("{\"servers\":[]}");
    }

    @Test
    void onlyChangesSinceShowsDeletedServers() {
        settle();
        cloud.perform(new OpenStackAct.VanishServer(second));

        assertThat(list("")).containsExactly("DB-1", "db-1");
        assertThat(list("changes-since=" + clock.instant())).containsExactly("db-12");
    }

    @Test
    void aLaggingListMissesAServerThatAShowFinds() {
        cloud.set(OpenStackSettings.LIST_LAG, Duration.ofSeconds(2));
        String id = build("'tags': ['new']");

        assertThat(list("tags=new")).isEmpty();
        assertThat(show(id).status()).isEqualTo(200);
        settle();
        assertThat(list("tags=new")).containsExactly("web");
    }
}
