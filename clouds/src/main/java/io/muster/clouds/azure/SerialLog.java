package io.muster.clouds.azure;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.muster.clouds.common.calls.Call;
import io.muster.clouds.common.calls.Reply;
import io.muster.clouds.common.calls.Url;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.Scrubber;
import io.muster.provisioning.cloud.SerialConsole;
import java.net.URLDecoder;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the blob in which boot diagnostics keep what a VM has written to its serial port. */
record SerialLog(Arm arm) implements SerialConsole {
    private static final int WINDOW_BYTES = 256 * 1024;
    private static final int LINK_MINUTES = 5;
    private static final Pattern LENGTH = Pattern.compile("bytes \\d+-\\d+/(\\d{1,18})");
    private static final Pattern LINK = Pattern.compile("(https://[^/?#]+)/[^?#]*\\?.+");

    /** The blob does not exist yet, or is empty. */
    private static final Set<Integer> NOTHING_YET = Set.of(404, 416);

    record Links(@Nullable String serialConsoleLogBlobUri) {}

    @Override
    public String read(Job job) {
        Marks marks = Marks.of(arm.account(), job);
        Part vm = marks.part(Part.Kind.VM);
        boolean enabled = Optional.ofNullable(
                        marks.requireVm(arm, Operation.OBSERVE).properties().diagnosticsProfile())
                .map(Profiles.Diagnostics::bootDiagnostics)
                .map(Profiles.BootDiagnostics::enabled)
                .orElse(false);
        if (!enabled) {
            throw CloudException.of(
                    Finding.UNSUPPORTED,
                    Operation.OBSERVE,
                    "VM " + vm.name()
                            + " has no serial log, since its boot diagnostics are off. `az vm boot-diagnostics enable` turns them on.");
        }
        Url url = vm.action(arm, "retrieveBootDiagnosticsData").query("sasUriExpirationTimeInMinutes", LINK_MINUTES);
        Reply reply = arm.send(Call.of(Operation.OBSERVE, "POST", url));
        String link = reply.json(Links.class).serialConsoleLogBlobUri();
        if (link == null) {
            return "";
        }
        Call download = download(link).orElseThrow(() -> reply.malformed("a link that is not a signed https address"));
        try {
            return end(download);
        } catch (CloudException e) {
            if (NOTHING_YET.contains(requireNonNullElse(e.error().status(), 0))) {
                return "";
            }
            // An error names its call's address, which here is a part of the link.
            throw new CloudException(Scrubber.scrub(e.error(), download.secrets()), e.outcome());
        }
    }

    private Optional<Call> download(String link) {
        return Optional.of(LINK.matcher(link))
                .filter(Matcher::matches)
                .flatMap(parts -> Url.parse(parts.group(1)))
                .flatMap(host -> host.follow(link))
                .map(url -> Call.of(Operation.OBSERVE, "GET", url)
                        .withHeader("Accept", "*/*")
                        .concealing(List.of(link, URLDecoder.decode(link, UTF_8))));
    }

    /** Storage has no range that counts from the end, so the first reply gives the length. */
    private String end(Call download) {
        Reply start = window(download, 0);
        long length = start.header("Content-Range")
                .map(LENGTH::matcher)
                .filter(Matcher::matches)
                .map(range -> Long.parseLong(range.group(1)))
                .orElse(0L);
        Reply last = length > WINDOW_BYTES ? window(download, length - WINDOW_BYTES) : start;
        // The blob's last page is filled with zeros.
        String text = last.text().replace("\0", "");
        return text.substring(Math.max(0, text.length() - WINDOW_BYTES));
    }

    private Reply window(Call download, long first) {
        return arm.sendWithoutToken(download.withHeader("Range", "bytes=" + first + "-" + (first + WINDOW_BYTES - 1)));
    }
}
