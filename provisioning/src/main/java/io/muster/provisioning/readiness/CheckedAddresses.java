package io.muster.provisioning.readiness;

import io.muster.core.event.Instance;
import io.muster.core.spec.ReadyCheck;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Chooses the addresses that a ready check may go to. A cloud's answer can be wrong, so not just any will do. */
final class CheckedAddresses {

    private static final Pattern IPV4 =
            Pattern.compile("((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])(\\.(?!$)|$)){4}");
    private static final Pattern IPV6 = Pattern.compile("[0-9a-fA-F]{0,4}:[0-9a-fA-F:.]{1,44}");

    /** EC2 has its metadata service here too, outside the link-local range. */
    private static final String EC2_METADATA = "fd00:ec2:0:0:0:0:0:254";

    private CheckedAddresses() {}

    static List<String> of(Instance instance, ReadyCheck check) {
        return Stream.of(
                        check.address() == ReadyCheck.Address.PUBLIC ? null : instance.privateAddress(),
                        check.address() == ReadyCheck.Address.PRIVATE ? null : instance.publicAddress())
                .filter(Objects::nonNull)
                .filter(CheckedAddresses::canBeAnInstance)
                .distinct()
                .toList();
    }

    private static boolean canBeAnInstance(String text) {
        // Anything else would be looked up as a name.
        if (!IPV4.matcher(text).matches() && !IPV6.matcher(text).matches()) {
            return false;
        }
        try {
            InetAddress address = InetAddress.getByName(text.contains(":") ? "[" + text + "]" : text);
            return !address.isLinkLocalAddress()
                    && !address.isAnyLocalAddress()
                    && !address.isMulticastAddress()
                    && !address.getHostAddress().equals(EC2_METADATA);
        } catch (UnknownHostException notAnAddress) {
            return false;
        }
    }
}
