package io.muster.clouds.openstack;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.muster.clouds.common.calls.Call;
import io.muster.clouds.common.calls.ExpiringCache;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.spec.Build;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Placement;
import io.muster.core.text.Spelling;
import io.muster.core.text.Texts;
import io.muster.provisioning.cloud.CloudException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks up, for a plan, the names that a create hands to Nova as they are. */
final class NameChecks {
    record Zones(List<Zone> availabilityZoneInfo) {
        List<String> names() {
            return availabilityZoneInfo.stream().map(Zone::zoneName).toList();
        }
    }

    record Zone(String zoneName) {}

    record VolumeType(String id, @Nullable String name) implements Lookups.Thing {}

    record VolumeTypes(
            @JsonProperty("volume_types") List<VolumeType> items,
            @JsonProperty("volume_type_links") @Nullable List<Api.Link> links)
            implements Api.Page<VolumeType> {
        @Override
        public boolean hasNext() {
            return Api.Link.leadsOn(links);
        }
    }

    private final Api nova;
    private final Api cinder;
    private final ExpiringCache<String, List<String>> zones;
    private final ExpiringCache<String, List<VolumeType>> types;
    private final ExpiringCache<String, Boolean> keyPairs;

    NameChecks(Api nova, Api cinder, InstantSource clock) {
        this.nova = nova;
        this.cinder = cinder;
        zones = Lookups.memo(clock);
        types = Lookups.memo(clock);
        keyPairs = Lookups.memo(clock);
    }

    void forget() {
        List.of(zones, types, keyPairs).forEach(memo -> memo.forget(any -> true));
    }

    List<Runnable> of(MachineSpec spec, Placement placement) {
        Build build = spec.build();
        List<Runnable> checks = new ArrayList<>();
        Optional.ofNullable(placement.zone()).ifPresent(zone -> checks.add(() -> checkZone(zone)));
        Optional.ofNullable(build.sshKey()).ifPresent(name -> checks.add(() -> checkKeyPair(name)));
        Stream.concat(Volumes.wantedBy(build).stream(), spec.keptVolumes().stream())
                .flatMap(volume -> Stream.ofNullable(volume.type()))
                .distinct()
                .forEachOrdered(type -> checks.add(() -> checkType(type)));
        return checks;
    }

    /** Nova lists a zone whose hosts are down too. An administrator may name a host, as in {@code zone:host}. */
    private void checkZone(String wanted) {
        String zone = wanted.split(":", 2)[0];
        List<String> known = zones.get(
                "",
                () -> nova.get(Operation.CREATE, nova.url(Operation.CREATE, "os-availability-zone"), Zones.class)
                        .names());
        if (!zone.isEmpty() && !known.contains(zone)) {
            throw CloudException.of(
                    Finding.NO_SUCH_PLACE,
                    Operation.CREATE,
                    "There is no zone " + Texts.quoted(zone) + Spelling.hint(zone, known));
        }
    }

    private void checkKeyPair(String name) {
        Call show = Call.of(Operation.CREATE, "GET", nova.url(Operation.CREATE, "os-keypairs", name));
        if (!keyPairs.get(name, () -> nova.sendUnlessAbsent(show).isPresent())) {
            throw Lookups.notFound("key pair", name, List.of());
        }
    }

    private void checkType(String wanted) {
        List<VolumeType> known = types.get(
                "", () -> cinder.all(Operation.CREATE, cinder.url(Operation.CREATE, "types"), VolumeTypes.class));
        if (Lookups.pick("volume type", wanted, known).isEmpty()) {
            throw Lookups.notFound("volume type", wanted, known);
        }
    }
}
