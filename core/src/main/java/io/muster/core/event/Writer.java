package io.muster.core.event;

import io.muster.core.text.Named;

public enum Writer implements Named {
    REQUEST_SERVICE,
    PROVISIONER_SERVICE,
    CLASSIFIER_SERVICE
}
