package io.muster.clouds.openstack;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.muster.clouds.common.calls.Call;
import io.muster.clouds.common.calls.ExpiringCache;
import io.muster.clouds.common.calls.Url;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.provisioning.cloud.CloudException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Agrees with Nova on a microversion, 2.N. */
final class Microversions {
    static final int TAGS_ON_CREATE = 52;
    static final int VOLUME_TYPES = 67;
    static final int DOWN_CELLS_SHOWN = 69;
    private static final int HOSTNAME_SHOWN = 90;

    private static final Pattern FORM = Pattern.compile("2\\.([0-9]{1,4})");

    record Document(Version version) {}

    record Version(
            @Nullable String version,
            @JsonProperty("min_version") @Nullable String minVersion) {}

    private final Api nova;
    private final ExpiringCache<Url, Integer> agreed;

    Microversions(Api nova, InstantSource clock) {
        this.nova = nova;
        agreed = new ExpiringCache<>(clock, version -> Duration.ofHours(1), error -> Duration.ZERO);
    }

    /** The lowest that has every feature which we use and this cloud offers. */
    int inUse(Operation operation) {
        Url root = nova.url(operation);
        return agreed.get(root, () -> {
            Version offered = nova.get(operation, Service.NOVA.versionDocument(root), Document.class)
                    .version();
            int most = minor(offered.version());
            int wanted = most >= HOSTNAME_SHOWN ? HOSTNAME_SHOWN : Math.min(most, DOWN_CELLS_SHOWN);
            return Math.max(minor(offered.minVersion()), wanted);
        });
    }

    int require(Operation operation, int least, String purpose) {
        int version = inUse(operation);
        if (version < least) {
            throw CloudException.of(
                    Finding.UNSUPPORTED,
                    operation,
                    "Muster needs compute API 2." + least + " " + purpose + ", and this cloud has only 2." + version);
        }
        return version;
    }

    Call stamp(Call call) {
        int version = require(call.operation(), TAGS_ON_CREATE, "to tag a server as it is created");
        return call.withHeader("OpenStack-API-Version", "compute 2." + version);
    }

    private static int minor(@Nullable String version) {
        Matcher form = FORM.matcher(requireNonNullElse(version, ""));
        return form.matches() ? Integer.parseInt(form.group(1)) : 0;
    }
}
