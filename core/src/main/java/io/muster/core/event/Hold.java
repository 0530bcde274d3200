package io.muster.core.event;

import io.muster.core.json.Shared;
import io.muster.core.spec.Hardware;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Placement;
import io.muster.core.text.Named;

/** What a suspended machine waits for. Machines that name equal holds are probed, and resume, together. */
public record Hold(String account, Kind kind, String subject) implements Shared {
    public enum Kind implements Named {
        CREDENTIALS,
        QUOTA,
        CAPACITY,
        PAUSED,
        MACHINE
    }

    public static Hold credentials(String account) {
        return new Hold(account, Kind.CREDENTIALS, "");
    }

    /** The machines whose calls are refused though the login works. They are probed together, and stop no other. */
    public static Hold refusedCalls(String account) {
        return new Hold(account, Kind.CREDENTIALS, "calls");
    }

    public static Hold paused(String account) {
        return new Hold(account, Kind.PAUSED, "");
    }

    public static Hold quota(String account, String resource) {
        return new Hold(account, Kind.QUOTA, resource);
    }

    public static Hold capacity(MachineSpec spec, Placement placement) {
        String kind = spec.build().options().capacityClass();
        Hardware hardware = spec.choices().hardware();
        // Where sizes have no names, a machine that asks for much must not hold up those that ask for little.
        Placement place = placement.size() == null && hardware != null
                ? new Placement(hardware.toString(), placement.zone(), placement.network())
                : placement;
        return new Hold(spec.account(), Kind.CAPACITY, place + (kind.isEmpty() ? "" : " (" + kind + ")"));
    }

    public static Hold machine(String account, String name) {
        return new Hold(account, Kind.MACHINE, name);
    }

    /** Whether it is the hold of a refused login, which stops all of the account's machines. */
    public boolean isForLogin() {
        return equals(credentials(account));
    }

    public String id() {
        return account + "/" + kind.id() + (subject.isEmpty() ? "" : "/" + subject);
    }
}
