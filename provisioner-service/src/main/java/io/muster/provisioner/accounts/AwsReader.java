package io.muster.provisioner.accounts;

import io.muster.core.text.Fields;
import io.muster.provisioner.calls.CallSettings;
import io.muster.provisioner.cloud.Account;
import java.time.Duration;
import java.util.Optional;

final class AwsReader implements CloudReader {
    @Override
    public Duration settleTime() {
        return Duration.ofSeconds(90);
    }

    @Override
    public Optional<Account.Connector> read(Fields entry, NamedFiles files, CallSettings calls) {
        entry.refuse("cloud", "this version of Muster has no adapter for aws");
        return Optional.empty();
    }
}
