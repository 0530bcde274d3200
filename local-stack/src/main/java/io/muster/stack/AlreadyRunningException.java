package io.muster.stack;

/** The home has a stack that is up and ready. */
public final class AlreadyRunningException extends StackException {
    private final boolean sameStack;

    AlreadyRunningException(String message, boolean sameStack) {
        super(message);
        this.sameStack = sameStack;
    }

    static AlreadyRunningException of(StackOptions running, StackOptions wanted) {
        String message = "a stack is already running at " + running.ports().url(Service.REQUEST);
        if (running.equals(wanted)) {
            return new AlreadyRunningException(message, true);
        }
        String accounts = running.accountsFile() == null ? "the simulator" : running.accountsFile();
        return new AlreadyRunningException(
                message + " with " + accounts + "; run `muster down` first to change its port, accounts or replicas",
                false);
    }

    /** Whether it has the port, the accounts and the replicas that were asked for. */
    public boolean sameStack() {
        return sameStack;
    }
}
