package io.muster.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.simulator.openstack.control.OpenStackAct;
import org.junit.jupiter.api.Test;

class OpenStackImagesTest extends OpenStackFixture {
    private static final String IMAGES = OpenStackClient.GLANCE + "/images";

    @Test
    void anImageCanBeUsedOnceItIsUploaded() {
        image = client.post(IMAGES, "{'name': 'next'}").text("/id");
        assertThat(create("").text("/badRequest/message")).endsWith("is not active.");
        assertThat(client.get(IMAGES + "?status=active").names("images")).containsExactly("base");

        assertThat(client.send("PUT", IMAGES + "/" + image + "/file", "data").status())
                .isEqualTo(204);
        assertThat(create("").status()).isEqualTo(202);
    }

    @Test
    void imagesOfOneNameComeNewestFirstInPages() {
        String successor = cloud.perform(new OpenStackAct.AddImage("base"));
        cloud.perform(new OpenStackAct.AddImage("other"));

        Response first = client.get(IMAGES + "?name=base&limit=1");
        assertThat(first.text("/images/0/id")).isEqualTo(successor);
        assertThat(client.get("/image" + first.text("/next")).text("/images/0/id"))
                .isEqualTo(image);
    }

    @Test
    void aListBySeveralIdsLeavesOutTheDeleted() {
        String other = cloud.perform(new OpenStackAct.AddImage("other"));
        client.delete(IMAGES + "/" + image);

        assertThat(client.get(IMAGES + "?id=in:" + image + "," + other).names("images"))
                .containsExactly("other");
    }
}
