package io.muster.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import io.muster.simulator.openstack.control.OpenStackAct;
import io.muster.simulator.openstack.control.OpenStackLedger;
import io.muster.simulator.openstack.control.OpenStackSettings;
import java.net.URLEncoder;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class OpenStackVolumesTest extends OpenStackFixture {
    private static final String VOLUMES = OpenStackClient.CINDER + "/volumes";

    private String bootFromVolume() {
        return build("""
                'imageRef': '', 'block_device_mapping_v2': [
                  {'boot_index': 0, 'source_type': 'image', 'uuid': '%s', 'destination_type': 'volume', 'volume_size': 40, 'delete_on_termination': true},
                  {'source_type': 'blank', 'destination_type': 'volume', 'volume_size': 500, 'volume_type': 'ssd'}]""".formatted(image));
    }

    private Response attach(String server, String volume) {
        return client.post(
                OpenStackClient.SERVERS + "/" + server + "/os-volume_attachments",
                "{'volumeAttachment': {'volumeId': '" + volume + "'}}");
    }

    @Test
    void onlyVolumesMarkedForItGoWithTheirServer() {
        String server = bootFromVolume();
        assertThat(show(server).text("/server/image")).isEmpty();
        assertThat(cloud.ledger().volumes())
                .extracting(OpenStackLedger.VolumeEntry::status)
                .containsExactly("in-use", "in-use");

        delete(server);
        settle();
        assertThat(cloud.ledger().volumes())
                .extracting(volume -> volume.sizeGb() + " " + volume.type() + " " + volume.status())
                .containsExactly("500 ssd available");
    }

    @Test
    void aVolumeOverQuotaFailsTheBuildLate() {
        cloud.set(OpenStackSettings.GIGABYTES, 100);

        assertThat(show(bootFromVolume()).text("/server/fault/message"))
                .contains("aborted: VolumeSizeExceedsAvailableQuota");
        assertThat(client.post(VOLUMES, "{'volume': {'size': 61}}").status()).isEqualTo(413);
        assertThat(client.get(OpenStackClient.CINDER + "/limits").text("/limits/absolute/totalGigabytesUsed"))
                .isEqualTo("40");
    }

    @Test
    void aVolumeCanBeAttachedOnlyWhenAvailableAndDeletedOnlyWhenFree() {
        String volume = client.post(VOLUMES, "{'volume': {'size': 5}}").text("/volume/id");
        String mapping = "'block_device_mapping_v2': [" + IMAGE_AS_ROOT
                + "{'source_type': 'volume', 'destination_type': 'volume', 'uuid': '" + volume + "'}]";
        assertThat(create(mapping).text("/badRequest/message")).contains("current status is creating");
        settle();

        String server = build(mapping);
        assertThat(client.get(VOLUMES + "/" + volume).text("/volume/attachments/0/server_id"))
                .isEqualTo(server);
        assertThat(client.delete(VOLUMES + "/" + volume).status()).isEqualTo(400);
        cloud.perform(new OpenStackAct.VanishServer(server));
        assertThat(client.delete(VOLUMES + "/" + volume).status()).isEqualTo(202);
        settle();
        assertThat(cloud.ledger().nothingLeft()).isTrue();
    }

    @Test
    void aVolumeCanStayAttachedForAWhileAfterItsServerHasGone() {
        cloud.set(OpenStackSettings.DETACH_TIME, Duration.ofMinutes(1));
        String volume = client.post(VOLUMES, "{'volume': {'size': 5}}").text("/volume/id");
        String first = build("");
        String second = build("");
        assertThat(attach(first, volume).status()).isEqualTo(200);
        settle();

        cloud.perform(new OpenStackAct.VanishServer(first));
        assertThat(attach(second, volume).status()).isEqualTo(400);
        clock.advance(Duration.ofMinutes(1));
        assertThat(attach(second, volume).status()).isEqualTo(200);
        settle();

        assertThat(cloud.ledger().volumes())
                .extracting(each -> each.status() + " " + each.serverId())
                .containsExactly("in-use " + second);
    }

    @Test
    void aGrowthThatFailsLeavesTheOldSizeAndAStateThatRefusesTheNext() {
        String action =
                VOLUMES + "/" + client.post(VOLUMES, "{'volume': {'size': 5}}").text("/volume/id") + "/action";
        settle();
        client.post(action, "{'os-extend': {'new_size': 6}}");
        settle();
        cloud.inject(Fault.once("cinder.extendVolume", new Effect.FailBuild("The backend is full.")));

        assertThat(client.post(action, "{'os-extend': {'new_size': 7}}").status())
                .isEqualTo(202);
        settle();

        assertThat(cloud.ledger().volumes().get(0).sizeGb()).isEqualTo(6);
        assertThat(client.post(action, "{'os-extend': {'new_size': 7}}").text("/badRequest/message"))
                .endsWith("currently error_extending.");
    }

    @Test
    void volumesAreFoundByMetadataOrName() {
        client.post(VOLUMES, "{'volume': {'size': 1, 'name': 'a', 'metadata': {'token': '1'}}}");
        client.post(VOLUMES, "{'volume': {'size': 1, 'name': 'b', 'metadata': {'token': '2'}}}");

        assertThat(client.get(VOLUMES + "/detail?metadata=" + URLEncoder.encode("{'token': '1'}", UTF_8))
                        .names("volumes"))
                .containsExactly("a");
        assertThat(client.get(VOLUMES + "?name=b").names("volumes")).containsExactly("b");
    }

    @Test
    void aMappingWithoutABootDeviceIsRefusedEvenBesideAnImage() {
        assertThat(create(
                                "'block_device_mapping_v2': [{'source_type': 'blank', 'destination_type': 'volume', 'volume_size': 1}]")
                        .text("/badRequest/message"))
                .contains("Boot sequence");
    }
}
