package io.muster.core.spec;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.muster.core.files.Documents;
import io.muster.core.files.Fields;
import io.muster.core.text.Spelling;
import io.muster.core.text.Texts;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads the keys of a fleet entry that all its machines share. */
final class SpecReader {
    /** Stands in while the rest of an entry with an unknown account is read. */
    private static final CloudOptions NO_OPTIONS = () -> new CloudKind("");

    private final Map<String, CloudKind> accounts;
    private final Predicate<String> visible;
    private final Vault vault;

    SpecReader(Map<String, CloudKind> accounts, Predicate<String> visible, Vault vault) {
        this.accounts = accounts;
        this.visible = visible;
        this.vault = vault;
    }

    /** Empty if the account is unknown. The other keys are read all the same, for their mistakes. */
    Optional<MachineSpec> read(Fields entry) {
        String account = SpecKeys.ACCOUNT.read(entry);
        // A provisioner of a later release may announce an account on a cloud that this one lacks.
        CloudKind cloud = Optional.ofNullable(accounts.get(account))
                .filter(CloudKind.all()::contains)
                .orElse(null);
        Dialect dialect = cloud == null ? null : cloud.dialect();
        if (dialect == null && !account.isEmpty()) {
            entry.refuse(
                    "account",
                    "unknown account " + Texts.quoted(account)
                            + (accounts.isEmpty()
                                    ? "; no provisioner has announced any"
                                    : Spelling.hint(
                                            account,
                                            accounts.keySet().stream()
                                                    .filter(visible)
                                                    .toList())));
        }
        if (RequestReader.FILE_OF_USER_DATA.find(entry) != null) {
            entry.refuse(
                    RequestReader.USER_DATA_FILE,
                    "the server opens no file: apply this with the muster command, or put the text in `userData`");
        }
        CloudOptions options = options(entry, cloud, dialect);
        MachineSpec spec = SpecKeys.read(
                entry, userData(entry, dialect == null ? Documents.MAX_BYTES : dialect.maxUserDataBytes()), options);
        if (dialect == null) {
            return Optional.empty();
        }
        dialect.check(spec, entry);
        dialect.checkLabels(spec, entry);
        return Optional.of(spec);
    }

    Optional<String> caution(MachineSpec spec) {
        return Optional.ofNullable(spec.build().userData())
                .flatMap(vault::open)
                .flatMap(text -> !spec.build().expand() && Placeholders.occurIn(text)
                        ? Optional.of("`userData` has a placeholder of Muster's, which only `expand: true` fills in.")
                        : UserData.caution(text));
    }

    private CloudOptions options(Fields entry, @Nullable CloudKind cloud, @Nullable Dialect dialect) {
        for (CloudKind other : CloudKind.all()) {
            if (entry.has(other.id()) && cloud != null && !other.equals(cloud)) {
                entry.refuse(other.id(), "`" + other.id() + "` does not apply, since the account is on " + cloud.id());
            }
        }
        if (cloud == null || dialect == null) {
            return NO_OPTIONS;
        }
        Fields own = entry.child(cloud.id());
        CloudOptions options = dialect.options(own, vault);
        own.refuseUnknownKeys();
        return options;
    }

    private @Nullable Secret userData(Fields entry, int maxBytes) {
        String text = SpecKeys.USER_DATA.find(entry);
        if (text == null || text.isEmpty()) {
            return null;
        }
        int bytes = text.getBytes(UTF_8).length;
        int growth = 0;
        if (SpecKeys.EXPAND.read(entry)) {
            Placeholders.mistakeIn(text).ifPresent(mistake -> entry.refuse("userData", mistake));
            growth = Placeholders.mostGrowth(text);
        }
        int sent = UserData.packed(text, maxBytes - growth).length;
        if (sent + growth > maxBytes) {
            entry.refuse(
                    "userData",
                    "`userData` has " + bytes + " bytes, " + (sent == bytes ? "" : "or " + sent + " in gzip, ")
                            + (growth == 0 ? "" : "with up to " + growth + " more from `expand`, ")
                            + "and this cloud takes at most " + maxBytes);
            return null;
        }
        return vault.read(text);
    }
}
