package io.muster.core.backup;

import java.io.IOException;

/** A file cannot be restored. The message follows the file's name in a sentence. */
public final class BadBackupException extends IOException {

    BadBackupException(String message) {
        super(message);
    }
}
