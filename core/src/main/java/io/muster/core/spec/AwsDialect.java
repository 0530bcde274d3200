package io.muster.core.spec;

import io.muster.core.text.Fields;

final class AwsDialect implements Dialect {
    @Override
    public CloudOptions options(Fields own, Vault vault) {
        return new AwsOptions();
    }

    @Override
    public void check(MachineSpec spec, Fields entry) {
        entry.refuse("account", "aws is not supported yet");
    }

    @Override
    public int maxUserDataBytes() {
        return 0;
    }
}
