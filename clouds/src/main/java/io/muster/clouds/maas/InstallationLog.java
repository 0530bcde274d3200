package io.muster.clouds.maas;

import io.muster.clouds.common.calls.Url;
import io.muster.core.diagnosis.Operation;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.SerialConsole;

/** MAAS keeps no serial console. What the installer printed is the nearest thing that it has. */
record InstallationLog(Api api) implements SerialConsole {
    private static final int MOST_CHARACTERS = 64 * 1024;

    @Override
    public String read(Job job) {
        Node node = new Ownership(api).require(Operation.OBSERVE, job);
        // MAAS 3.6 keeps the last user's log until the next deployment begins.
        if (node.installationLog() == null || node.state() == State.ALLOCATED) {
            return "";
        }
        Url url = api.url("nodes", node.id(), "results", "current-installation").query("op", "download");
        String log = api.text(Operation.OBSERVE, url);
        return log.substring(Math.max(0, log.length() - MOST_CHARACTERS));
    }
}
