package io.muster.simulator.control;

/**
 * Makes calls go wrong.
 *
 * @param operation a name such as {@code nova.createServer}, or the start of names followed by {@code *}
 * @param skip how many matching calls pass unharmed first
 * @param times how many calls it then hits; 0 means every one, until faults are cleared
 */
public record Fault(String operation, int skip, int times, Effect effect) {
    public Fault {
        if (skip < 0 || times < 0) {
            throw new IllegalArgumentException("skip and times cannot be negative");
        }
    }

    public static Fault once(String operation, Effect effect) {
        return new Fault(operation, 0, 1, effect);
    }

    public static Fault always(String operation, Effect effect) {
        return new Fault(operation, 0, 0, effect);
    }

    public boolean matches(String called) {
        return operation.endsWith("*")
                ? called.startsWith(operation.substring(0, operation.length() - 1))
                : called.equals(operation);
    }
}
