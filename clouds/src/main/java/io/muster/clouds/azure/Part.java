package io.muster.clouds.azure;

import io.muster.clouds.common.calls.Url;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.provisioning.cloud.CloudException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One resource, whether or not it exists. */
record Part(Kind kind, String id) {
    /** The kinds that Muster makes itself, each of which uses the next. Azure makes the disks. */
    static final List<Kind> CHAIN = List.of(Kind.VM, Kind.NIC, Kind.PUBLIC_IP);

    /** A name or a group's. It cannot be dots alone, which would lead elsewhere in an address. */
    static final String NAME = "[\\p{L}\\p{N}_().-]{0,89}[\\p{L}\\p{N}_()-]";

    private static final Pattern ID =
            Pattern.compile("(?i)/subscriptions/[\\w-]+/resourceGroups/" + NAME + "/providers/([\\w.]+/\\w+)/" + NAME);

    enum Kind {
        PUBLIC_IP("public address", "Microsoft.Network/publicIPAddresses", Arm.NETWORK, "-ip"),
        NIC("NIC", "Microsoft.Network/networkInterfaces", Arm.NETWORK, "-nic"),
        VM("VM", "Microsoft.Compute/virtualMachines", Arm.COMPUTE, ""),
        DISK("disk", "Microsoft.Compute/disks", "2025-01-02", "-disk");

        final String noun;
        final String type;
        final String version;
        /** What its name adds to the VM's. */
        final String suffix;

        Kind(String noun, String type, String version, String suffix) {
            this.noun = noun;
            this.type = type;
            this.version = version;
            this.suffix = suffix;
        }
    }

    /** For an id that a user or a reply gave. Empty unless it is that of one resource of this kind. */
    static Optional<Part> parse(Kind kind, @Nullable String id) {
        return Optional.ofNullable(id)
                .map(ID::matcher)
                .filter(parts -> parts.matches() && parts.group(1).equalsIgnoreCase(kind.type))
                .map(parts -> new Part(kind, parts.group()));
    }

    /** In lower case, since Compute spells a group as it likes. */
    String group() {
        return id.split("/", -1)[4].toLowerCase(Locale.ROOT);
    }

    boolean isInSubscriptionOf(AzureConnector account) {
        return id.equalsIgnoreCase(account.inGroup(group(), kind.type) + "/" + name());
    }

    boolean isInGroupOf(AzureConnector account) {
        return id.equalsIgnoreCase(account.inGroup(kind.type) + "/" + name());
    }

    /** Whoever it belongs to. A VM comes with its instance view. */
    Optional<Resource> read(Arm arm, Operation operation) {
        return arm.find(operation, url(arm).query("$expand", kind == Kind.VM ? "instanceView" : null), Resource.class);
    }

    /** The address of something that can be done to it. */
    Url action(Arm arm, String action) {
        return arm.url(id + "/" + action, kind.version);
    }

    CloudException missing(Operation operation) {
        return CloudException.of(Finding.NOT_FOUND, operation, "Azure has no " + kind.noun + " " + id);
    }

    String name() {
        return id.substring(id.lastIndexOf('/') + 1);
    }

    Url url(Arm arm) {
        return arm.url(id, kind.version);
    }
}
