package io.muster.simulator.openstack.nova;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.muster.simulator.cloud.Call;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Query;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.openstack.common.Paging;
import io.muster.simulator.openstack.control.OpenStackSettings;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Collections;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the servers for a list. Filters that an ordinary user may not use are dropped without a word. */
final class ServerSearch {
    /** Every parameter that Nova knows, honoured or not. From 2.75 any other is an error. */
    private static final Set<String> KNOWN = Set.of("""
            access_ip_v4 access_ip_v6 all_tenants auto_disk_config availability_zone block_device_mapping \
            changes-before changes-since config_drive created_at deleted description display_description display_name \
            flavor host hostname image image_ref info_cache ip ip6 kernel_id key_name launch_index launched_at limit \
            locked locked_by marker metadata name node not-tags not-tags-any pci_devices power_state progress \
            project_id ramdisk_id reservation_id root_device_name security_groups services sort_dir sort_key status \
            system_metadata tags tags-any task_state tenant_id terminated_at user_id uuid vm_state""".split(" ", -1));

    private final Site site;
    private final Servers servers;

    ServerSearch(Site site, Servers servers) {
        this.site = site;
        this.servers = servers;
    }

    /** Newest first, from the marker on. */
    Stream<Server> find(Call call, int version, String rule) {
        Query query = call.query();
        for (String name : query.names()) {
            if (version >= Since.STRICT_QUERIES && !KNOWN.contains(name) && !name.startsWith("_")) {
                throw new Refusal(400, "'" + name + "' does not match any of the regexes: '^_'");
            }
        }
        if (query.get("all_tenants")
                .filter(value -> !value.matches("(?i)0|false|no|off"))
                .isPresent()) {
            throw NovaRoutes.denied("servers:" + rule + ":get_all_tenants");
        }
        long start = Paging.start(servers.table, call, marker -> new Refusal(400, "marker [" + marker + "] not found"));
        Predicate<Server> wanted = query.names().stream()
                .map(name -> filter(query, name, version))
                .reduce(visible(call, version), Predicate::and);
        if (version >= Since.TAGS && query.names().contains("tags")) {
            String rarest = Collections.min(tags(query, "tags"), Comparator.comparing(servers.byTag::count));
            return servers.byTag.newestFirst(rarest, start).filter(wanted);
        }
        if (version >= Since.TAGS && query.names().contains("tags-any")) {
            int limit = Paging.limit(site, call);
            return tags(query, "tags-any").stream()
                    .flatMap(tag ->
                            servers.byTag.newestFirst(tag, start).filter(wanted).limit(limit))
                    .distinct()
                    .sorted(Comparator.comparing(
                            server -> -servers.table.position(server.id()).orElseThrow()));
        }
        return servers.table.newestFirst(start).filter(wanted);
    }

    private Predicate<Server> visible(Call call, int version) {
        Set<String> names = call.query().names();
        boolean deletedToo = names.contains("changes-since")
                || (version >= Since.CHANGES_BEFORE && names.contains("changes-before"));
        Instant listedUpTo = call.now().minus(site.settings().get(OpenStackSettings.LIST_LAG));
        return server -> (deletedToo || server.exists()) && !server.created().isAfter(listedUpTo);
    }

    private static Predicate<Server> filter(Query query, String name, int version) {
        String value = query.get(name).orElse("");
        return switch (name) {
            case "name" -> named(value);
            case "status" ->
                server -> query.all(name).stream().anyMatch(server.state().status()::equalsIgnoreCase);
            case "flavor" -> server -> server.order().flavor().id.equals(value);
            case "image" -> server -> value.equals(server.order().imageId());
            case "changes-since" -> updated(time(name, value), Instant.MAX);
            case "changes-before" -> from(Since.CHANGES_BEFORE, version, updated(Instant.MIN, time(name, value)));
            case "tags" -> from(Since.TAGS, version, hasAll(tags(query, name)));
            case "not-tags" ->
                from(Since.TAGS, version, hasAll(tags(query, name)).negate());
            case "tags-any" -> from(Since.TAGS, version, hasAny(tags(query, name)));
            case "not-tags-any" ->
                from(Since.TAGS, version, hasAny(tags(query, name)).negate());
            case "locked" -> from(Since.LOCK_REASON, version, server -> server.locked() == Boolean.parseBoolean(value));
            case "availability_zone" ->
                from(Since.MORE_FILTERS, version, server -> server.zone().equals(Optional.of(value)));
            case "key_name" ->
                from(
                        Since.MORE_FILTERS,
                        version,
                        server -> value.equals(server.order().keyName()));
            default -> server -> true;
        };
    }

    private static Predicate<Server> from(int firstVersion, int version, Predicate<Server> filter) {
        return version >= firstVersion ? filter : server -> true;
    }

    private static Predicate<Server> named(String regex) {
        try {
            Pattern pattern = Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
            return server -> pattern.matcher(server.order().name()).find();
        } catch (PatternSyntaxException e) {
            throw invalid("name", regex, "regex");
        }
    }

    private static Predicate<Server> updated(Instant from, Instant until) {
        return server -> !server.state().updated().isBefore(from)
                && !server.state().updated().isAfter(until);
    }

    private static Instant time(String name, String value) {
        try {
            return OffsetDateTime.parse(value.matches(".*T[\\d:.]+") ? value + "Z" : value)
                    .toInstant();
        } catch (DateTimeParseException e) {
            throw invalid(name, value, "date-time");
        }
    }

    private static Set<String> tags(Query query, String name) {
        return Stream.of(query.get(name).orElse("").split(",", -1))
                .map(Servers::tagKey)
                .collect(Collectors.toSet());
    }

    private static Predicate<Server> hasAll(Set<String> tags) {
        return server -> server.tags().stream().map(Servers::tagKey).toList().containsAll(tags);
    }

    private static Predicate<Server> hasAny(Set<String> tags) {
        return server -> server.tags().stream().map(Servers::tagKey).anyMatch(tags::contains);
    }

    private static Refusal invalid(String name, String value, String format) {
        return new Refusal(
                400,
                "Invalid input for query parameters %s. Value: %s. '%s' is not a '%s'"
                        .formatted(name, value, value, format));
    }
}
