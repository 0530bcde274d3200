package io.muster.simulator.azure.compute;

import io.muster.simulator.azure.arm.ArmError;
import io.muster.simulator.azure.arm.FrontDoor;
import io.muster.simulator.azure.arm.Kind;
import io.muster.simulator.azure.arm.Resource;
import io.muster.simulator.azure.arm.Resources;
import io.muster.simulator.cloud.Call;
import io.muster.simulator.cloud.Operation;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Json;
import io.muster.simulator.http.Reply;
import io.muster.simulator.http.Router;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A VM's serial log, which is a blob in Azure Storage behind a signed link. Storage takes no token of Resource Manager's. */
public record BootDiagnostics(Site site, Resources resources) {
    private static final int PAGE_BYTES = 512;
    private static final Pattern RANGE = Pattern.compile("bytes=(\\d{1,9})-(\\d{1,9})");

    public void register(FrontDoor door, Router<Operation> router) {
        door.add(
                "POST",
                Kind.VM.route() + "/retrieveBootDiagnosticsData",
                "compute.retrieveBootDiagnostics",
                this::link);
        router.add("GET /bootdiagnostics/{name}/serialconsole.log", new Operation("storage.getBlob", this::blob));
    }

    private Reply link(Call call) {
        Resource vm = resources.named(Kind.VM, call);
        if (!vm.document()
                .at("/properties/diagnosticsProfile/bootDiagnostics/enabled")
                .asBoolean()) {
            throw Vms.notAllowed(vm, "retrieveBootDiagnosticsData", "boot diagnostics are not enabled");
        }
        String minutes = call.query().get("sasUriExpirationTimeInMinutes").orElse("120");
        if (!minutes.matches("[1-9]\\d{0,3}") || Integer.parseInt(minutes) > 1440) {
            throw ArmError.invalid("The value of parameter sasUriExpirationTimeInMinutes is invalid.");
        }
        String expiry =
                call.now().plus(Duration.ofMinutes(Integer.parseInt(minutes))).toString();
        return Reply.ok(Json.object(
                "serialConsoleLogBlobUri",
                site.url() + "/bootdiagnostics/" + vm.name() + "/serialconsole.log?sp=r&se=" + expiry + "&sig="
                        + signature(vm, expiry)));
    }

    private Reply blob(Call call) {
        Optional<Resource> vm = resources.find(Kind.VM, Kind.VM.id(call.variable("name")));
        String expiry = call.query().get("se").orElse("");
        if (call.request().header("Authorization").isPresent()) {
            return error(401, "InvalidAuthenticationInfo");
        } else if (vm.isEmpty()
                || Vms.power(vm.get()).isEmpty()
                || vm.get().state().equals("Creating")) {
            return error(404, "BlobNotFound");
        } else if (!call.query().all("sig").equals(List.of(signature(vm.get(), expiry)))
                || call.now().isAfter(Instant.parse(expiry))) {
            return error(403, "AuthenticationFailed");
        }
        String log = log(vm.get());
        Matcher range = RANGE.matcher(call.request().header("Range").orElse(""));
        if (!range.matches()) {
            return Reply.text(200, "text/plain", log);
        }
        int first = Integer.parseInt(range.group(1));
        int last = Math.min(Integer.parseInt(range.group(2)), log.length() - 1);
        return first > last
                ? error(416, "InvalidRange")
                : Reply.text(206, "text/plain", log.substring(first, last + 1))
                        .withHeader("Content-Range", "bytes " + first + "-" + last + "/" + log.length());
    }

    /** The blob is made of whole pages, so its end is filled with zeros. */
    private static String log(Resource vm) {
        String host = vm.document().at("/properties/osProfile/computerName").asText("localhost");
        String text = ("[    0.000000] Hypervisor detected: Microsoft Hyper-V\r\n\r\n" + host + " login: ")
                .repeat(PowerApi.reboots(vm) + 1);
        return text + "\0".repeat(PAGE_BYTES - text.length() % PAGE_BYTES);
    }

    private static String signature(Resource vm, String expiry) {
        return Site.fixedUuid(vm.text("/properties/vmId") + expiry);
    }

    private static Reply error(int status, String code) {
        return Reply.text(
                status,
                "application/xml",
                "<?xml version=\"1.0\" encoding=\"utf-8\"?><Error><Code>" + code + "</Code></Error>");
    }
}
