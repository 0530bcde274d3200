package io.muster.simulator.openstack.common;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.http.Json;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.http.Reply;

/** The services' error formats. A 401 comes from the token check in front of them, in Keystone's format. */
public final class Errors {
    private Errors() {}

    public static Reply keystone(Refusal refusal) {
        return Reply.json(
                refusal.status(),
                Json.object(
                        "error",
                        Json.object()
                                .put("code", refusal.status())
                                .put("message", refusal.reason())
                                .put("title", title(refusal.status()))));
    }

    /** Nova's and Cinder's. */
    public static Reply fault(Refusal refusal) {
        if (refusal.status() == 401) {
            return keystone(refusal);
        }
        ObjectNode fault = Json.object().put("code", refusal.status()).put("message", refusal.reason());
        String kind = switch (refusal.status()) {
            case 400 -> "badRequest";
            case 403 -> "forbidden";
            case 404 -> "itemNotFound";
            case 409 -> "conflictingRequest";
            case 413 -> "overLimit";
            default -> "computeFault";
        };
        Reply reply = Reply.json(
                        refusal.status(),
                        Json.object(kind, refusal.status() == 413 ? fault.put("retryAfter", "0") : fault))
                .withHeader("Content-Type", "application/json; charset=UTF-8");
        return refusal.status() == 413 ? reply.withHeader("Retry-After", "0") : reply;
    }

    public static Reply neutron(Refusal refusal) {
        if (refusal.status() == 401) {
            return keystone(refusal);
        }
        return Reply.json(
                refusal.status(),
                Json.object(
                        "NeutronError",
                        Json.object()
                                .put(
                                        "type",
                                        refusal.code()
                                                .orElse("HTTP"
                                                        + title(refusal.status())
                                                                .replace(" ", "")))
                                .put("message", refusal.reason())
                                .put("detail", "")));
    }

    public static Reply glance(Refusal refusal) {
        String message = refusal.status() == 401
                ? "This server could not verify that you are authorized to access the document you requested. Either"
                        + " you supplied the wrong credentials (e.g., bad password), or your browser does not"
                        + " understand how to supply the credentials required."
                : refusal.reason();
        String title = title(refusal.status());
        return Reply.json(
                refusal.status(),
                Json.object()
                        .put("message", message + "<br /><br />\n\n\n")
                        .put("code", refusal.status() + " " + title)
                        .put("title", title));
    }

    private static String title(int status) {
        return switch (status) {
            case 401 -> "Unauthorized";
            case 403 -> "Forbidden";
            case 404 -> "Not Found";
            case 409 -> "Conflict";
            default -> "Bad Request";
        };
    }
}
