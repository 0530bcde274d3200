package io.muster.core.spec;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.files.Fields;
import io.muster.core.spec.MaasInterface.Kind;
import io.muster.core.spec.MaasInterface.Link;
import io.muster.core.spec.MaasInterface.Mode;
import io.muster.core.text.Named;
import io.muster.core.text.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads {@code maas.interfaces}. */
final class MaasNetworkReader {
    private static final int MAX_INTERFACES = 64;
    private static final int MAX_PARENTS = 16;
    private static final int MAX_LINKS = 16;
    private static final Pattern NAME = Pattern.compile("[\\w.:-]{1,15}");
    private static final Pattern MAC = Pattern.compile("([0-9a-f]{2}:){5}[0-9a-f]{2}");
    private static final List<String> BOND_MODES =
            List.of("balance-rr", "active-backup", "balance-xor", "broadcast", "802.3ad", "balance-tlb", "balance-alb");

    private MaasNetworkReader() {}

    static List<MaasInterface> read(Fields own) {
        List<MaasInterface> interfaces = new ArrayList<>();
        List<Fields> entries = own.children("interfaces", MAX_INTERFACES);
        entries.forEach(entry -> interfaces.add(one(entry)));
        for (int i = 0; i < interfaces.size(); i++) {
            checkAmongOthers(entries.get(i), interfaces.get(i), interfaces.subList(0, i));
        }
        return List.copyOf(interfaces);
    }

    private static MaasInterface one(Fields entry) {
        List<Kind> given = Stream.of(Kind.BOND, Kind.VLAN, Kind.BRIDGE)
                .filter(each -> entry.has(each.id()))
                .toList();
        if (given.size() + (entry.has("mac") ? 1 : 0) > 1) {
            entry.refuse("name", "an interface has at most one of `bond`, `vlan`, `bridge` and `mac`");
        }
        Kind kind = given.isEmpty() ? Kind.PHYSICAL : given.get(0);
        MaasInterface read = kind == Kind.PHYSICAL ? physical(entry) : virtual(entry, kind);
        entry.refuseUnknownKeys();
        return read;
    }

    private static MaasInterface physical(Fields entry) {
        String mac = entry.parsed(
                "mac",
                "a MAC address such as 52:54:00:12:34:56",
                text -> Optional.of(text.toLowerCase(Locale.ROOT)).filter(MAC.asMatchPredicate()));
        return new MaasInterface(name(entry), Kind.PHYSICAL, List.of(), null, null, mac, mtu(entry), links(entry));
    }

    private static MaasInterface virtual(Fields entry, Kind kind) {
        Fields shape = entry.child(kind.id());
        List<String> parents =
                kind == Kind.BOND ? shape.names("parents", MAX_PARENTS) : List.of(shape.requiredText("parent"));
        if (parents.isEmpty()) {
            shape.refuse("parents", "a bond needs `parents`");
        }
        String bondMode = kind != Kind.BOND
                ? null
                : shape.parsed(
                        "mode",
                        "one of " + String.join(", ", BOND_MODES),
                        text -> Optional.of(text).filter(BOND_MODES::contains));
        Integer vlanId = kind == Kind.VLAN ? shape.integer("id", 1, 4094) : null;
        if (kind == Kind.VLAN && !shape.has("id")) {
            shape.refuse("id", "a VLAN interface needs its tag as `id`");
        }
        shape.refuseUnknownKeys();
        return new MaasInterface(name(entry), kind, parents, bondMode, vlanId, null, mtu(entry), links(entry));
    }

    private static String name(Fields entry) {
        String name = entry.requiredText("name");
        if (!name.isEmpty() && !NAME.matcher(name).matches()) {
            entry.refuse("name", "an interface's name has up to 15 letters, digits and _.:-");
        }
        return name;
    }

    private static @Nullable Integer mtu(Fields entry) {
        return entry.integer("mtu", 552, 65_535);
    }

    private static List<Link> links(Fields entry) {
        List<Link> links = new ArrayList<>();
        if (Stream.of("subnet", "mode", "address").anyMatch(entry::has)) {
            links.add(link(entry));
        }
        for (Fields more : entry.children("links", MAX_LINKS)) {
            links.add(link(more));
            more.refuseUnknownKeys();
        }
        if (links.size() > 1 && links.stream().anyMatch(link -> link.mode() == Mode.LINK_UP)) {
            entry.refuse("links", "`link-up` must be an interface's only link");
        }
        if (links.size() > 1 && links.stream().anyMatch(link -> link.mode() == Mode.DHCP)) {
            entry.refuse("links", "`dhcp` must be an interface's only link, since MAAS drops it for any other");
        }
        return List.copyOf(links);
    }

    private static Link link(Fields fields) {
        String address = fields.parsed("address", "an IP address", MaasInterface::canonicalAddress);
        Mode given = fields.parsed(
                "mode", "one of " + Named.choices(Mode.class), text -> Named.parse(Mode.class, text.replace('_', '-')));
        Mode mode = requireNonNullElse(given, address == null ? Mode.AUTO : Mode.STATIC);
        if (address != null && mode != Mode.STATIC) {
            fields.refuse("address", "`address` goes with `mode: static`");
        }
        if (!fields.has("subnet") && (mode == Mode.AUTO || mode == Mode.STATIC)) {
            fields.refuse("subnet", "mode `" + mode.id() + "` needs a `subnet`");
        }
        return new Link(mode, fields.text("subnet"), address);
    }

    private static void checkAmongOthers(Fields entry, MaasInterface nic, List<MaasInterface> earlier) {
        String name = Texts.quoted(nic.name());
        if (nic.parents().contains(nic.name())) {
            entry.refuse("name", name + " cannot be its own parent");
        }
        for (MaasInterface other : earlier) {
            String otherName = Texts.quoted(other.name());
            if (other.name().equals(nic.name())
                    || (nic.mac() != null && nic.mac().equals(other.mac()))) {
                entry.refuse("name", "interface " + name + " is listed twice");
            } else if (other.parents().contains(nic.name())) {
                entry.refuse("name", "list " + name + " before " + otherName + ", whose parent it is");
            } else if (nic.kind() != Kind.VLAN
                    && nic.parents().contains(other.name())
                    && !other.links().isEmpty()) {
                entry.refuse("name", otherName + " is part of " + name + ", so its links belong on " + name);
            } else if (!Collections.disjoint(nic.parents(), other.parents()) && !canShareParent(nic, other)) {
                entry.refuse("name", name + " and " + otherName + " cannot share a parent");
            }
        }
    }

    private static boolean canShareParent(MaasInterface one, MaasInterface other) {
        return one.kind() != Kind.BOND && other.kind() != Kind.BOND && !Objects.equals(one.vlanId(), other.vlanId());
    }
}
