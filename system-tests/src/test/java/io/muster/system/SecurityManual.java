package io.muster.system;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.utils.SecurityUtils;

/** What {@code docs/guides/security.md} tells an operator to set up, so that a test does exactly that. */
record SecurityManual(String text) {
    private static final Pattern ACL_ROW = Pattern.compile(
            "^\\| ([\\w-]+) \\| (Read|Write|Create|Delete|AlterConfigs|DescribeConfigs|Describe) \\| (topic|group)( prefix)? \\| (.+) \\|$",
            Pattern.MULTILINE);

    static SecurityManual read() throws IOException {
        return new SecurityManual(Files.readString(Program.CHECKOUT.resolve("docs/guides/security.md")));
    }

    List<AclBinding> acls() {
        return ACL_ROW.matcher(text)
                .results()
                .flatMap(row ->
                        Stream.of(row.group(5).replace("`", "").split(", ", -1)).map(name -> acl(row, name)))
                .toList();
    }

    /** The example of a Kafka settings file, for this user. */
    String kafkaSettings(String user, String password, Path authority) {
        int start = text.indexOf("security.protocol=");
        return text.substring(start, text.indexOf("```", start))
                .replace("request-service", user)
                .replace("PASSWORD", password)
                .replace("/etc/muster/kafka-ca.pem", authority.toString());
    }

    private static AclBinding acl(MatchResult row, String name) {
        return new AclBinding(
                new ResourcePattern(
                        ResourceType.fromString(row.group(3)),
                        name,
                        row.group(4) == null ? PatternType.LITERAL : PatternType.PREFIXED),
                new AccessControlEntry(
                        "User:" + row.group(1), "*", SecurityUtils.operation(row.group(2)), AclPermissionType.ALLOW));
    }
}
