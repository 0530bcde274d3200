package io.muster.core.spec;

import io.muster.core.text.Named;

public enum CloudKind implements Named {
    AWS,
    AZURE,
    OPENSTACK,
    MAAS
}
