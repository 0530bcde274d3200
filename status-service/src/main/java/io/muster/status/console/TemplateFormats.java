package io.muster.status.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.muster.core.api.Facets;
import io.muster.core.api.MachineStatus;
import io.muster.core.event.Warning;
import io.muster.core.lifecycle.Phase;
import io.muster.core.text.Durations;
import io.quarkus.qute.TemplateExtension;
import jakarta.ws.rs.DELETE;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** How templates put values into words. The public methods can be called on their first argument. */
public final class TemplateFormats {
    private static final DateTimeFormatter DATE_AND_TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss 'UTC'").withZone(ZoneOffset.UTC);
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("HH:mm:ss").withZone(ZoneOffset.UTC);

    /** A piece of one of Muster's own sentences, which put names and commands between backquotes. */
    public record Span(String text, boolean code) {}

    private TemplateFormats() {}

    @TemplateExtension
    public static String grouped(Integer number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    @TemplateExtension
    public static String of(Integer number, String noun) {
        return grouped(number) + " " + noun + (number == 1 ? "" : "s");
    }

    @TemplateExtension
    public static String utc(Instant at) {
        return DATE_AND_TIME.format(at);
    }

    @TemplateExtension
    public static String clock(Instant at) {
        return TIME.format(at);
    }

    @TemplateExtension
    public static String brief(Duration duration) {
        return Durations.format(duration);
    }

    @TemplateExtension
    public static String inUrl(String text) {
        return URLEncoder.encode(text, UTF_8);
    }

    @TemplateExtension
    public static List<String> inLines(String text) {
        return text.lines().toList();
    }

    @TemplateExtension
    public static List<Span> spans(String sentence) {
        String[] pieces = sentence.split("`", -1);
        return pieces.length % 2 == 0
                ? List.of(new Span(sentence, false))
                : IntStream.range(0, pieces.length)
                        .mapToObj(i -> new Span(pieces[i], i % 2 == 1))
                        .toList();
    }

    @TemplateExtension
    public static List<String> labelPairs(MachineStatus machine) {
        return Facets.of(machine).labelPairs();
    }

    @TemplateExtension
    public static List<String> otherAddresses(MachineStatus machine) {
        return machine.addresses().stream()
                .filter(address ->
                        !address.equals(machine.privateAddress()) && !address.equals(machine.publicAddress()))
                .toList();
    }

    /** A retry would act, and no event that this release cannot read stands in its way. */
    @TemplateExtension
    public static boolean canBeRetried(MachineStatus machine) {
        return machine.error() != null
                && !waitsForResume(machine)
                && !machine.phase().isOver()
                && !machine.hasWarning(Warning.FROZEN);
    }

    @TemplateExtension
    public static boolean waitsForResume(MachineStatus machine) {
        return machine.hold() != null
                && machine.error() != null
                && machine.error().isPause();
    }

    /** Empty without a check, and for a machine that does not run, whose phase says enough. */
    @TemplateExtension
    public static String readiness(MachineStatus machine) {
        if (machine.ready() == null || machine.phase() != Phase.PROVISIONED) {
            return "";
        }
        return machine.ready() ? "ready" : machine.hasWarning(Warning.NOT_READY) ? "not ready" : "not ready yet";
    }

    static String roughly(Duration duration) {
        long seconds = Math.max(0, duration.toSeconds());
        if (seconds < 60) {
            return seconds + "s";
        }
        if (seconds < 3600) {
            return seconds / 60 + "m";
        }
        return seconds < 2 * 86_400 ? seconds / 3600 + "h" : seconds / 86_400 + "d";
    }

    static String plan(MachineStatus.Next next, Instant now) {
        String left = roughly(Duration.between(now, next.at()));
        boolean due = !next.at().isAfter(now.plusSeconds(1));
        String when = due ? " now" : " in " + left;
        String bound = due ? "" : ", for up to " + left;
        return switch (next.action()) {
            case START -> due ? "Waiting for its turn" : "Next try" + when;
            case CREATE -> "Asking the cloud for an instance";
            case AWAIT_INSTANCE -> "Waiting for the instance" + bound;
            case SETTLE -> "Finding out whether the create landed" + bound;
            case CLASSIFY -> "Diagnosing an error";
            case PROBE -> "Next probe" + when;
            case DELETE -> "Deleting what was made";
            case FINISH_DESTROY -> "Finishing the destroy";
            case ADOPT -> "Marking the instance" + (due ? "" : when);
            case POWER -> "Waiting for the instance to stop or start" + bound;
            case ADJUST -> "Changing the instance in place" + bound;
            case RELEASE -> "Taking Muster's marks off";
            case FINISH_FORGET -> "Freeing the name";
            case NONE, OBSERVE -> "";
        };
    }
}
