package io.muster.engine.requests;

import io.muster.core.access.Rights;
import io.muster.core.api.AccountStatus;
import io.muster.core.api.Problem;
import io.muster.core.json.Json;
import io.muster.core.spec.CloudKind;
import io.muster.core.spec.Names;
import io.muster.core.text.Spelling;
import io.muster.core.text.Texts;
import io.muster.engine.Engine;
import io.muster.engine.log.LogRecord;
import io.muster.engine.runtime.Signal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The accounts that provisioners have announced. */
public final class Accounts {
    private final Engine engine;
    private final RequestTables tables;
    private final Signal changed;

    Accounts(Engine engine, RequestTables tables) {
        this.engine = engine;
        this.tables = tables;
        changed = engine.scheduler().signal();
    }

    public List<AccountStatus> all() {
        return engine.store().call(tables::accounts);
    }

    Map<String, CloudKind> clouds() {
        return all().stream().collect(Collectors.toMap(AccountStatus::name, AccountStatus::cloud));
    }

    /** An account that the caller may not see is one that does not exist. */
    public AccountStatus named(String name, Rights rights) {
        List<AccountStatus> all = rights.among(all());
        return all.stream()
                .filter(account -> account.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Problem.Kind.NOT_FOUND.exception("There is no account named " + Texts.quoted(name)
                        + Spelling.hint(
                                name, all.stream().map(AccountStatus::name).toList())));
    }

    /** The account once it is as wanted, or as it is when the time is up. */
    public AccountStatus await(String name, Duration atMost, Predicate<AccountStatus> wanted) {
        boolean unused = changed.await(atMost, () -> wanted.test(named(name, Rights.UNLIMITED)));
        return named(name, Rights.UNLIMITED);
    }

    void read(List<LogRecord> records) {
        engine.positions().once(records, fresh -> {
            fresh.forEach(this::note);
            engine.store().afterCommit(changed::raise);
        });
    }

    private void note(LogRecord record) {
        String name = record.keyText();
        if (Names.isValidForAccount(name) && record.value() == null) {
            tables.removeAccount(name);
            return;
        }
        Json.readWhole(record.value(), AccountStatus.class)
                .filter(account -> account.name().equals(name) && Names.isValidForAccount(name))
                .ifPresentOrElse(
                        tables::saveAccount,
                        () -> engine.deadLetters().send(record, "not an account on a cloud that this release knows"));
    }
}
