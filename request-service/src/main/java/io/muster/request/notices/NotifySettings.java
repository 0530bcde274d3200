package io.muster.request.notices;

import static java.util.stream.Collectors.toSet;

import io.muster.core.notices.NoticeRule;
import io.muster.core.notices.NotifyFile;
import io.muster.core.notices.SigningKey;
import io.muster.core.notices.Webhook;
import io.muster.core.spec.Vault;
import io.muster.messaging.runtime.WatchedFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** The notify file and the secret files that it names, each as last read without a mistake. */
final class NotifySettings {
    private static final Logger LOG = Logger.getLogger(NotifySettings.class);
    private static final WatchedFile.Kind<Optional<SigningKey>> SECRET = new WatchedFile.Kind<>(
            "webhook secret", bytes -> Optional.of(SigningKey.parse(bytes)), null, Optional.empty());

    private final Path path;
    private final WatchedFile<NotifyFile> file;
    private final Map<String, WatchedFile<Optional<SigningKey>>> secrets = new ConcurrentHashMap<>();

    NotifySettings(Path path, boolean mayBeAbsent, Vault vault) {
        this.path = path;
        WatchedFile.Kind<NotifyFile> kind = new WatchedFile.Kind<>(
                "notify",
                bytes -> NotifyFile.parse(bytes, vault::fingerprint),
                mayBeAbsent ? NotifyFile.EMPTY : null,
                NotifyFile.EMPTY);
        file = new WatchedFile<>(path, kind, LOG::info, LOG::error);
    }

    /** As {@link WatchedFile#refresh}, for the file and its secrets. */
    boolean refresh() {
        boolean changing = file.refresh();
        Set<String> named = file.current().webhooks().stream()
                .flatMap(webhook -> Stream.ofNullable(webhook.secretFile()))
                .collect(toSet());
        secrets.keySet().retainAll(named);
        for (WatchedFile<Optional<SigningKey>> secret : secrets.values()) {
            changing |= secret.refresh();
        }
        named.forEach(name -> secrets.computeIfAbsent(
                name, any -> new WatchedFile<>(path.resolveSibling(name), SECRET, LOG::info, LOG::error)));
        return changing;
    }

    List<NoticeRule> rules() {
        return file.current().rules();
    }

    /** Without the webhooks whose secret has never been read. Their notices wait, and are never sent unsigned. */
    List<Destination> destinations() {
        return file.current().webhooks().stream()
                .flatMap(webhook -> destination(webhook).stream())
                .toList();
    }

    boolean isBroken() {
        return file.problem().isPresent()
                || secrets.values().stream().anyMatch(secret -> secret.problem().isPresent());
    }

    private Optional<Destination> destination(Webhook webhook) {
        return webhook.secretFile() == null
                ? Optional.of(new Destination(webhook, null))
                : Optional.ofNullable(secrets.get(webhook.secretFile()))
                        .flatMap(WatchedFile::current)
                        .map(key -> new Destination(webhook, key));
    }
}
