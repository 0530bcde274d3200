package io.muster.request.console;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.api.Problem;
import io.muster.core.api.Receipt;
import io.muster.core.api.Reply;
import io.muster.core.spec.PowerAction;
import io.muster.core.spec.Request;
import io.muster.core.spec.RequestReader;
import io.muster.core.spec.RolloutAction;
import io.muster.core.text.Durations;
import io.muster.core.text.Named;
import io.muster.engine.log.Topic;
import io.muster.engine.outbox.OutboxRelay;
import io.muster.engine.requests.RequestService;
import io.muster.request.client.StatusProxy;
import io.muster.request.rest.AccountsResource;
import io.muster.request.rest.PoolsResource;
import io.muster.request.rest.Writes;
import io.muster.request.rest.WritesResource;
import io.muster.web.Caller;
import io.muster.web.PageRequest.Notice;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The writes that the console's buttons make. Each returns what to tell the visitor. */
@Singleton
class ConsoleWrites {
    private static final Duration PUBLISH_WAIT = Duration.ofSeconds(3);

    private final RequestService service;
    private final AccountsResource accounts;
    private final StatusProxy status;
    private final OutboxRelay relay;
    private final Writes writes;

    ConsoleWrites(
            RequestService service, AccountsResource accounts, StatusProxy status, OutboxRelay relay, Writes writes) {
        this.service = service;
        this.accounts = accounts;
        this.status = status;
        this.relay = relay;
        this.writes = writes;
    }

    /** Takes a machine's {@code name} and {@code uid}, or as {@code concern} the id of an entry of "Needs attention". */
    Notice retry(Map<String, String> form, Caller caller) {
        String entry = form.getOrDefault("concern", "");
        List<String> names = entry.isEmpty()
                ? List.of(name(form))
                : status.text(client -> client.members(status.fleets(), entry))
                        .lines()
                        .toList();
        String uid = entry.isEmpty() ? uid(form) : null;
        service.intake().awaitReady();
        service.intake().requireCurrent(Topic.EVENTS);
        List<Receipt> moved = service.retries(caller.name(), caller.rights()).named(names, uid).stream()
                .filter(Receipt::changed)
                .toList();
        relay.awaitOwn(PUBLISH_WAIT);
        if (moved.isEmpty()) {
            return new Notice(true, "Nothing to retry", "Things have moved on since the page was drawn.");
        }
        String what =
                moved.size() == 1 ? moved.get(0).name() : String.format(Locale.ROOT, "%,d machines", moved.size());
        return new Notice(true, "Retrying " + what, "The next step is due now, with a fresh budget.");
    }

    Notice power(Map<String, String> form, PowerAction action) {
        String title = switch (action) {
            case STOP -> "Stopping ";
            case START -> "Starting ";
            case REBOOT -> "Rebooting ";
        };
        return obey(
                new Request.Power(name(form), uid(form), action),
                new Notice(true, title + name(form), "Its page shows how that goes."));
    }

    Notice extend(Map<String, String> form) {
        Duration by = Durations.parse(form.getOrDefault("by", ""))
                .filter(duration -> !duration.isZero())
                .orElseThrow(() -> Problem.Kind.BAD_REQUEST.exception(
                        "Give a duration above zero with its unit, such as 30m, 2h or 1d. Nothing was changed."));
        return obey(
                new Request.Extend(name(form), uid(form), by),
                new Notice(true, "Extended " + name(form), "It has " + Durations.format(by) + " more."));
    }

    Notice scale(Map<String, String> form) {
        int count = Optional.of(form.getOrDefault("count", "").strip())
                .filter(text -> text.matches("[0-9]{1,9}"))
                .map(Integer::parseInt)
                .filter(number -> number <= RequestReader.MAX_MACHINES)
                .orElseThrow(() -> Problem.Kind.BAD_REQUEST.exception(
                        "Give a whole number from 0 to " + RequestReader.MAX_MACHINES + ". Nothing was changed."));
        return obey(
                new Request.Scale(pool(form), count),
                new Notice(true, "Scaling " + pool(form), "Its count is " + count + " now."));
    }

    Notice rollout(Map<String, String> form) {
        RolloutAction action = Named.parse(RolloutAction.class, form.getOrDefault("rollout", ""))
                .orElseThrow(() -> Problem.Kind.BAD_REQUEST.exception(
                        "`rollout` must be one of " + Named.choices(RolloutAction.class) + ". Nothing was changed."));
        String pool = pool(form);
        return obey(
                new Request.Rollout(pool, action),
                switch (action) {
                    case PAUSE ->
                        new Notice(true, "Paused " + pool, "It rolls no further, and still heals and scales.");
                    case RESUME -> new Notice(true, "Resumed " + pool, "Its rollout goes on.");
                    case UNDO -> new Notice(true, "Rolling " + pool + " back", "It has its former spec again.");
                    case RESTART -> new Notice(true, "Restarting " + pool, "Each member is replaced in its turn.");
                });
    }

    Notice setPaused(Map<String, String> form, boolean paused) {
        String name = form.getOrDefault("account", "");
        if ((paused ? accounts.pause(name) : accounts.resume(name)).getStatus() != 200) {
            String why = "The request is stored, but the provisioner of " + name + " has not answered it.";
            return new Notice(false, "Not confirmed yet", why);
        }
        return paused
                ? new Notice(true, "Paused " + name, "It gets no creates or deletes until it is resumed.")
                : new Notice(true, "Resumed " + name, "Its machines go on.");
    }

    private Notice obey(Request request, Notice ifChanged) {
        Reply reply = writes.obey(request);
        Receipt receipt = (reply.pools().isEmpty() ? reply.machines() : reply.pools()).get(0);
        return receipt.changed()
                ? ifChanged
                : new Notice(true, "Nothing to do", requireNonNullElse(receipt.note(), "It is so already."));
    }

    private static String name(Map<String, String> form) {
        return WritesResource.checked(form.getOrDefault("name", ""));
    }

    private static String pool(Map<String, String> form) {
        return PoolsResource.checked(form.getOrDefault("pool", ""));
    }

    /** Never null, so a form without one is refused, as is that of a machine whose name has passed to another. */
    private static String uid(Map<String, String> form) {
        return form.getOrDefault("uid", "");
    }
}
