package io.muster.stack;

/** Shutdown hooks that are needed only for a while. */
final class ExitHooks {
    private ExitHooks() {}

    static void remove(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException exiting) {
            // The JVM is already running its hooks, which is as good.
        }
    }
}
