package io.muster.simulator.aws.ec2;

import static java.util.Objects.requireNonNull;

import io.muster.simulator.aws.control.AwsSettings;
import io.muster.simulator.aws.query.Action;
import io.muster.simulator.aws.query.Filter;
import io.muster.simulator.aws.query.Pages;
import io.muster.simulator.aws.query.Params;
import io.muster.simulator.aws.query.Service;
import io.muster.simulator.aws.query.Xml;
import io.muster.simulator.cloud.Settings;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.store.Index;
import io.muster.simulator.store.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Growing volumes. One has its new size once it is optimizing, and takes the next change once that has completed. */
public final class GrowthApi {
    private static final String MODIFYING = "modifying";
    private static final String OPTIMIZING = "optimizing";
    private static final String COMPLETED = "completed";
    private static final int MOST_A_DAY = 4;

    /**
     * A volume's latest change.
     *
     * @param ends when its state does, unless that is the last
     * @param recent when it began, and when the others of the day before it did
     */
    record Modification(
            String volumeId,
            int fromGb,
            int toGb,
            String state,
            @Nullable Instant ends,
            List<Instant> recent) {
        Modification in(String next, @Nullable Instant until) {
            return new Modification(volumeId, fromGb, toGb, next, until, recent);
        }
    }

    private final Settings settings;
    private final Attachments attachments;
    private final Table<Modification> table;
    private final Index<Instant, Modification> agenda;

    public GrowthApi(Site site, Attachments attachments) {
        this.attachments = attachments;
        settings = site.settings();
        table = site.store().table("volumeModifications", Modification.class);
        agenda = table.index(modification -> Stream.ofNullable(modification.ends()));
    }

    public List<Action> actions() {
        return List.of(
                Action.describe("VolumesModifications", input -> describe(input.params())),
                new Action(Service.EC2, "ModifyVolume", Set.of("VolumeId", "Size"), this::modify));
    }

    public void advanceTo(Instant now) {
        agenda.drainUpTo(now, change -> {
            if (change.state().equals(MODIFYING)) {
                attachments
                        .volumes
                        .find(change.volumeId())
                        .ifPresent(volume ->
                                attachments.save(volume.with(volume.disk().sized(change.toGb()))));
                table.put(
                        change.volumeId(),
                        change.in(
                                OPTIMIZING,
                                requireNonNull(change.ends()).plus(settings.get(AwsSettings.OPTIMIZE_TIME))));
            } else {
                table.put(change.volumeId(), change.in(COMPLETED, null));
            }
        });
    }

    private Xml describe(Params params) {
        Predicate<Modification> shown = Filter.<Modification>all(
                params,
                Map.of("volume-id", Modification::volumeId, "modification-state", Modification::state),
                any -> Map.of());
        return new Pages<>(settings, table, Modification::volumeId)
                .page(params, "volumeModificationSet", shown, GrowthApi::view);
    }

    private Xml modify(Action.Input input) {
        Volume volume = attachments.volume(input.params().require("VolumeId"));
        Disk disk = volume.disk();
        int size = input.params().number("Size").orElse(disk.sizeGb());
        if (volume.instanceId() == null && volume.change() != null) {
            throw new Refusal(400, "IncorrectState", "Volume " + volume.id() + " is " + volume.state() + ".");
        }
        if (disk.type().equals("standard")) {
            throw new Refusal(400, "InvalidParameterValue", "Volume type EBS Magnetic is not supported.");
        }
        if (size < disk.sizeGb()) {
            throw new Refusal(400, "InvalidParameterValue", "New size cannot be smaller than existing size");
        }
        List<Instant> recent = admit(volume, input.now());
        if (attachments.overQuota(List.of(disk.sized(size - disk.sizeGb()))).isPresent()) {
            throw attachments.storageLimit(disk.type());
        }
        Modification change = new Modification(
                volume.id(),
                disk.sizeGb(),
                size,
                MODIFYING,
                input.now().plus(settings.get(AwsSettings.VOLUME_TIME)),
                recent);
        return new Xml().add("volumeModification", view(table.put(volume.id(), change)));
    }

    /** Gives the beginnings of the last day's changes, with one more that begins now. */
    private List<Instant> admit(Volume volume, Instant now) {
        Optional<Modification> last = table.find(volume.id());
        if (last.isPresent() && !last.get().state().equals(COMPLETED)) {
            throw new Refusal(
                    400,
                    "IncorrectModificationState",
                    "Volume " + volume.id() + " cannot be modified in modification state "
                            + last.get().state().toUpperCase(Locale.ROOT));
        }
        List<Instant> recent = Stream.concat(last.stream().flatMap(change -> change.recent().stream()), Stream.of(now))
                .filter(began -> began.isAfter(now.minus(Duration.ofDays(1))))
                .toList();
        if (recent.size() > MOST_A_DAY) {
            throw new Refusal(
                    400,
                    "VolumeModificationRateExceeded",
                    "You've reached the maximum modification rate per volume limit.");
        }
        return recent;
    }

    private static Xml view(Modification change) {
        return new Xml()
                .add("volumeId", change.volumeId())
                .add("modificationState", change.state())
                .add("originalSize", change.fromGb())
                .add("targetSize", change.toGb());
    }
}
