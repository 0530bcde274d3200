package io.muster.status.console;

import io.muster.core.api.AccountStatus;
import io.muster.core.api.ErrorStatus;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Diagnosis;
import io.muster.core.diagnosis.Paste;
import io.muster.core.diagnosis.Rulebook;
import io.muster.core.files.BadInputException;
import io.muster.core.files.SettingsFiles;
import io.muster.core.policy.Explanation;
import io.muster.core.policy.PolicyFile;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/** The classifier's rules and policy, amended by the operator's file if this service has been given it too. */
@Singleton
class Rules {
    private final Optional<Path> file;
    private byte[] lastBytes = new byte[0];
    private PolicyFile lastGood = PolicyFile.absent();

    Rules(@ConfigProperty(name = "muster.policy-file") Optional<Path> file) {
        this.file = file;
    }

    Explanation explain(String text, String accountName, List<AccountStatus> accounts) {
        Paste paste = Paste.read(text);
        Optional<AccountStatus> from = accounts.stream()
                .filter(account -> account.name().equals(accountName))
                .findFirst();
        PolicyFile current = current();
        return Explanation.of(
                current.rules(),
                current.policy(),
                from.map(AccountStatus::name).orElse(null),
                from.isPresent() ? from.get().cloud() : paste.cloud(),
                paste.error());
    }

    /** Why the account is failing, in the form that a machine's error has. */
    @Nullable
    ErrorStatus diagnose(AccountStatus account) {
        CloudError error = account.error();
        return error == null ? null : ErrorStatus.of(error, current().rules().diagnose(account.cloud(), error));
    }

    Function<ErrorStatus, String> reasons() {
        Rulebook rules = current().rules();
        return error -> rules.reason(new Diagnosis(error.category(), error.rule(), error.advice(), null, false));
    }

    /** Like the classifier, it keeps the last good file. The classifier's log says what is wrong with a broken one. */
    private synchronized PolicyFile current() {
        try {
            byte[] bytes = file.isPresent() && Files.exists(file.get()) ? SettingsFiles.bytes(file.get()) : new byte[0];
            if (!Arrays.equals(bytes, lastBytes)) {
                lastBytes = bytes;
                lastGood = PolicyFile.parse(bytes);
            }
            return lastGood;
        } catch (IOException | BadInputException e) {
            return lastGood;
        }
    }
}
