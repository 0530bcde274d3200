package io.muster.simulator.openstack.nova;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.cloud.Call;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Json;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.http.Reply;
import io.muster.simulator.openstack.cinder.Volume;
import io.muster.simulator.openstack.cinder.Volumes;
import io.muster.simulator.openstack.common.Schema;
import io.muster.simulator.openstack.control.OpenStackSettings;
import java.util.Map;
import java.util.Set;

/** The volumes of a server that exists. */
final class AttachmentsApi {
    private static final Set<String> TAKES_VOLUMES =
            Set.of("active", "paused", "stopped", "shelved", "shelved_offloaded");
    private static final Schema ATTACHMENT = Schema.object(
            Map.of("volumeId", Schema.uuid(), "device", Schema.ANYTHING, "tag", Schema.ANYTHING), "volumeId");

    private final Site site;
    private final Servers servers;
    private final Volumes volumes;

    AttachmentsApi(Site site, Servers servers, Volumes volumes) {
        this.site = site;
        this.servers = servers;
        this.volumes = volumes;
    }

    void register(NovaRoutes nova) {
        nova.read(
                "listAttachments",
                "/servers/{id}/os-volume_attachments",
                (call, version) -> Reply.ok(Json.object(
                        "volumeAttachments",
                        volumes.of(servers.get(call.id()).id()).stream()
                                .map(volume -> view(call, volume))
                                .toList())));
        nova.write(
                "attachVolume",
                "POST /servers/{id}/os-volume_attachments",
                "os-volumes-attachments:create",
                (call, version) -> attach(call));
    }

    private Reply attach(Call call) {
        String volumeId =
                ATTACHMENT.read(call, "volumeAttachment").path("volumeId").asText();
        Server server = servers.getUnlocked(call.id());
        Servers.checkIdle(server, "attach_volume", TAKES_VOLUMES);
        Volume volume = volumes.get(volumeId);
        checkFree(volume);
        server.zone().ifPresent(zone -> checkZone(server, zone, volume));
        return Reply.ok(Json.object(
                "volumeAttachment", view(call, volumes.startAttaching(volumeId, server.id(), false, call.now()))));
    }

    private static void checkFree(Volume volume) {
        Volume.Attachment holder = volume.attachment();
        if (holder != null) {
            throw new Refusal(
                    400,
                    "Invalid volume: volume " + volume.id() + " is already attached to instances: "
                            + holder.serverId());
        }
        Admission.checkAvailable(volume);
    }

    private void checkZone(Server server, String zone, Volume volume) {
        boolean mustMatch = site.settings().get(OpenStackSettings.VOLUME_ZONES).contains(zone)
                || site.settings().get(OpenStackSettings.ZONES_WITHOUT_VOLUMES).contains(zone);
        if (mustMatch && !zone.equals(volume.zone())) {
            throw new Refusal(
                    400,
                    "Invalid volume: Instance %s and volume %s are not in the same availability_zone. Instance is in %s. Volume is in %s"
                            .formatted(server.id(), volume.id(), zone, volume.zone()));
        }
    }

    private ObjectNode view(Call call, Volume volume) {
        return Json.object()
                .put("serverId", call.id())
                .put("volumeId", volume.id())
                .put("device", volumes.device(volume));
    }
}
