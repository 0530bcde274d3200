package io.muster.core.spec;

import io.muster.core.text.Fields;

final class AzureDialect implements Dialect {
    @Override
    public CloudOptions options(Fields own, Vault vault) {
        return new AzureOptions();
    }

    @Override
    public void check(MachineSpec spec, Fields entry) {
        entry.refuse("account", "azure is not supported yet");
    }

    @Override
    public int maxUserDataBytes() {
        return 0;
    }
}
