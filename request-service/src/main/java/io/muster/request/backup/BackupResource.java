package io.muster.request.backup;

import io.muster.core.api.AccountStatus;
import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.muster.core.backup.BackupFile;
import io.muster.core.backup.BackupHeader;
import io.muster.core.spec.Vault;
import io.muster.core.text.Texts;
import io.muster.engine.Engine;
import io.muster.engine.backup.Backup;
import io.muster.engine.log.Topic;
import io.muster.engine.requests.RequestService;
import io.muster.engine.requests.RequestTables;
import io.muster.web.CurrentCaller;
import io.muster.web.Query;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import jakarta.ws.rs.core.UriInfo;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;

@Path("/v1/backup")
public class BackupResource {

    private static final Duration PUBLISH_WAIT = Duration.ofSeconds(5);

    private final Engine engine;
    private final RequestService service;
    private final RequestTables tables;
    private final Vault vault;
    private final CurrentCaller caller;
    private final Semaphore turn = new Semaphore(1);

    BackupResource(Engine engine, RequestService service, RequestTables tables, Vault vault, CurrentCaller caller) {
        this.engine = engine;
        this.service = service;
        this.tables = tables;
        this.vault = vault;
        this.caller = caller;
    }

    @GET
    public Response backup(UriInfo uri) {
        Query.requireNone(uri.getQueryParameters());
        if (!caller.get().mayWrite()) {
            throw Problem.Kind.FORBIDDEN.exception(Texts.quoted(caller.get().name())
                    + " may only read. A backup holds sealed secrets, so it needs the right to write.");
        }
        service.intake().awaitReady();
        service.intake().requireCurrent(Topic.ACCOUNTS);
        // Every request that has had its 202 must be in the backup.
        if (!engine.relay().flush(PUBLISH_WAIT)) {
            throw Problem.Kind.UNAVAILABLE.exception("Some accepted requests are not in Kafka yet; try again.");
        }
        Backup backup = new Backup(engine.log(), engine.snapshots());
        BackupHeader header = header(backup);
        // The turn is taken only once the body is asked for, so that no other way of ending can keep it.
        StreamingOutput body = out -> {
            if (!turn.tryAcquire()) {
                throw busy();
            }
            try {
                backup.writeTo(out, header);
            } finally {
                turn.release();
            }
        };
        if (turn.availablePermits() == 0) {
            throw busy();
        }
        return Response.ok(body, BackupFile.MEDIA_TYPE)
                .header("Cache-Control", "no-store")
                .build();
    }

    private BackupHeader header(Backup backup) {
        return new BackupHeader(
                engine.clock().instant(),
                engine.store().call(tables::installation).orElse(null),
                Stream.concat(service.accounts().all().stream().map(AccountStatus::name), backup.formerAccounts())
                        .distinct()
                        .sorted()
                        .toList(),
                BackupHeader.fingerprintOf(vault));
    }

    private static ProblemException busy() {
        return Problem.Kind.UNAVAILABLE.exception("Another backup is being taken; try again.");
    }
}
