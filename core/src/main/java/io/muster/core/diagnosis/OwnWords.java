package io.muster.core.diagnosis;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Recognises Muster's own findings in pasted text: by their code or, since people often copy only that, by their sentence. */
final class OwnWords {
    private static final Pattern CODE = Pattern.compile("\\bMuster\\.[A-Z][A-Za-z]+");

    /** The first that occurs counts. Each has words that no cloud uses, since a finding goes before every other rule. */
    private static final List<Map.Entry<Finding, Pattern>> SENTENCES = List.of(
            words(
                    Finding.INSTANCE_VANISHED,
                    "Muster did not remove it",
                    "was deleted, and not by Muster",
                    "The cloud no longer has its instance",
                    "The instance vanished before it ran"),
            words(Finding.PAUSED, "\\bAccount \\S+ is paused\\."),
            words(Finding.NO_ROOM, "quota of .{1,80} has no room for it"),
            words(Finding.FORBIDDEN, "is no administrator, and only one may"),
            words(Finding.IN_THE_WAY, "Muster deletes no snapshot", "so Muster does not release node"),
            words(Finding.NOT_READY, "Image \\S+ is still being made"),
            words(Finding.GAVE_UP, "when its giveUpAfter passed"),
            words(Finding.BUILD_TIMED_OUT, "The instance is still \\S.{0,40} after \\d"),
            words(Finding.DELETE_TIMED_OUT, "accepted the delete, and has not finished it"),
            words(Finding.IDENTITY_CHANGED, "and the account now leads to"),
            words(Finding.WRONG_KEY, "were sealed with another key"),
            words(Finding.NOT_OURS, "lacks the tag muster-token"),
            words(Finding.BUG, "The provisioner failed with \\w+\\."),
            words(Finding.UNEXPECTED_STATE, "and (the cloud|Azure) gives no reason", "and the change did not last"),
            words(
                    Finding.ACCOUNT_UNUSABLE,
                    "is not in the provisioner's accounts file",
                    "The host gives no AWS credentials",
                    "certificate's key cannot sign",
                    "Keystone's token is for no project",
                    "The catalog has no .{0,20}compute endpoint",
                    "The cloud has regions "),
            words(
                    Finding.INTERRUPTED,
                    "The provisioner('s lease on| gave the account up| that opened this attempt)",
                    "Too many calls are waiting to send",
                    "since the account's client is closed",
                    "other plans are still waiting",
                    "^(GET|POST|PUT|PATCH|DELETE|[A-Z][a-z]+[A-Z]\\w+) \\S* ?was interrupted$"),
            words(Finding.TIMEOUT, "got no (complete )?answer (with)?in ", "The plan's time ran out"),
            words(
                    Finding.CONNECTION_FAILED,
                    "\\S (could not connect|lost its connection): ",
                    "Nova cannot reach one of its cells"),
            words(
                    Finding.MALFORMED_REPLY,
                    "\\S answered (\\d{3} )?with (an? |no |XML |pages |more than )",
                    "came to no end",
                    "^(GET|POST|PUT|PATCH|DELETE) http\\S+ answered 404",
                    "GetInstanceProfile answered with",
                    "Neutron shows a subnet with no network"),
            words(
                    Finding.NONE_FREE,
                    "No Ready node is free",
                    "Muster is still releasing node",
                    "take every free node that fits"),
            words(
                    Finding.BUSY,
                    "Node \\S+ is in state [A-Z][a-z ]+, and ",
                    "MAAS (does not show|no longer shows) node ",
                    "is being taken for another machine",
                    "Address \\S+ is in use (by node|in MAAS)",
                    "cannot be released until it is unlocked",
                    "is no longer [Aa]llocated to this machine"),
            words(
                    Finding.NO_SUCH_PLACE,
                    "Subnet `[^`]*` is not in zone",
                    "Node \\S+ is in zone ",
                    "There is no zone `[^`]*`($|[^ ]| [^i])"),
            words(Finding.NOT_OFFERED, "Standard_\\w+ is not offered in "),
            words(
                    Finding.AMBIGUOUS_NAME,
                    "s are named `",
                    "MAAS has several subnets",
                    "` could mean \\d+ ",
                    "to one of the external networks"),
            words(
                    Finding.UNSUPPORTED,
                    "does not boot from an EBS volume",
                    "belongs to its layout",
                    "can be on one VLAN only",
                    "and its partitions need",
                    "of interface \\S+ is not in subnet",
                    "Muster needs compute API",
                    "The catalog has no \\S+ service in region",
                    "need Cinder, which",
                    "needs an external network, and",
                    "Somebody changed the storage of node",
                    "cannot hand an instance back",
                    "would be only a quick erase",
                    "Standard_\\w+ (cannot|takes) ",
                    "Image \\S+ (is specialized|is generalized|needs a confidential VM|(needs|cannot have) Trusted Launch)",
                    "would end in New, since"),
            words(
                    Finding.NOT_FOUND,
                    "has the name or id `",
                    "\\S has no [A-Za-z ]{3,24} `",
                    "MAAS has no VLAN \\d",
                    "Azure has no [a-z ]+ /",
                    "There is no [\\w ]{3,40} (`|ami-)",
                    "There is no image \\S+ (in|of owner) ",
                    "is on no fabric that has VLAN",
                    "The region has no default subnet",
                    "and `azure\\.os` is",
                    "cannot be launched, since it is",
                    "does not hold an image's id",
                    "EC2 does not list the instance"));

    private OwnWords() {}

    static Optional<Finding> in(String text) {
        Matcher code = CODE.matcher(text);
        String written = code.find() ? code.group() : "";
        return Stream.of(Finding.values())
                .filter(finding -> finding.code().equals(written))
                .findFirst()
                .or(() -> SENTENCES.stream()
                        .filter(sentence -> sentence.getValue().matcher(text).find())
                        .map(Map.Entry::getKey)
                        .findFirst());
    }

    /** A lost instance and a lost build have one code, and differ in their operation. */
    static boolean tellsOfLoss(Finding finding, String text) {
        return finding == Finding.INSTANCE_VANISHED
                && !text.contains("before it ran")
                && !text.contains("went to state");
    }

    private static Map.Entry<Finding, Pattern> words(Finding finding, String... alternatives) {
        return Map.entry(finding, Pattern.compile(String.join("|", alternatives)));
    }
}
