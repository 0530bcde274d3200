package io.muster.simulator.openstack.common;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.http.Json;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.http.Reply;
import io.muster.simulator.http.Request;
import java.util.Optional;
import java.util.stream.Stream;

/** The versions that a service can be asked for in the {@code OpenStack-API-Version} header. */
public record Microversions(String service, int major, int leastMinor, int mostMinor) {
    public static final String HEADER = "OpenStack-API-Version";

    public Optional<String> askedIn(Request request) {
        return request.header(HEADER).stream()
                .flatMap(header -> Stream.of(header.split(",", -1)))
                .map(String::trim)
                .filter(entry -> entry.startsWith(service + " "))
                .map(entry -> entry.substring(service.length()).trim())
                .findFirst();
    }

    /** The minor number to serve; the lowest if none was asked for. */
    public int negotiate(Optional<String> asked) {
        String version = echo(asked);
        if (!version.matches("\\d{1,4}\\.\\d{1,4}")) {
            throw new Refusal(
                    400,
                    "API Version String " + version + " is of invalid format. Must be of format MajorNum.MinorNum.");
        }
        int minor = Integer.parseInt(version.substring(version.indexOf('.') + 1));
        if (!version.startsWith(major + ".") || minor < leastMinor || minor > mostMinor) {
            throw new Refusal(
                    406,
                    "Version %s is not supported by the API. Minimum is %s and maximum is %s."
                            .formatted(version, text(leastMinor), text(mostMinor)));
        }
        return minor;
    }

    /** The version that a reply names: the one asked for, even if it was refused. */
    public String echo(Optional<String> asked) {
        return asked.map(version -> version.equals("latest") ? text(mostMinor) : version)
                .orElse(text(leastMinor));
    }

    public Reply stamp(Reply reply, Optional<String> asked) {
        return reply.withHeader(HEADER, service + " " + echo(asked));
    }

    /** The service's entry in a version document. */
    public ObjectNode describe(String id, String href) {
        return Json.object()
                .put("id", id)
                .put("status", "CURRENT")
                .put("version", text(mostMinor))
                .put("min_version", text(leastMinor))
                .put("updated", "2013-07-23T11:33:21Z")
                .set("links", Links.self(href));
    }

    private String text(int minor) {
        return major + "." + minor;
    }
}
