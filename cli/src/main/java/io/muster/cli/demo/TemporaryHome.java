package io.muster.cli.demo;

import io.muster.cli.client.CommandException;
import io.muster.stack.StackHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** A stack's home that is deleted on closing, all but its logs if they are wanted. Ctrl-C waits for that. */
public final class TemporaryHome implements AutoCloseable {
    private static final int CLOSE_WAIT_SECONDS = 90;

    private final StackHome home;
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile boolean exiting;
    private boolean keepLogs;

    private TemporaryHome(StackHome home) {
        this.home = home;
    }

    /** If the JVM is asked to exit, the calling thread is interrupted, and must then close the home. */
    public static TemporaryHome create() {
        try {
            TemporaryHome created = new TemporaryHome(new StackHome(Files.createTempDirectory("muster-demo-")));
            Thread owner = Thread.currentThread();
            Runtime.getRuntime().addShutdownHook(new Thread(() -> created.awaitClosingBy(owner), "clear-demo"));
            return created;
        } catch (IOException e) {
            throw new CommandException("cannot make a temporary folder: " + e);
        }
    }

    public StackHome home() {
        return home;
    }

    /** If so, whatever has just failed did so because of Ctrl-C. */
    public boolean isExiting() {
        return exiting;
    }

    public Path keepLogs() {
        keepLogs = true;
        return home.logs();
    }

    @Override
    public void close() {
        try (Stream<Path> entries = Files.list(home.root())) {
            for (Path entry : entries.toList()) {
                if (!keepLogs || !entry.equals(home.logs())) {
                    PathUtils.delete(entry);
                }
            }
            if (!keepLogs) {
                Files.delete(home.root());
            }
        } catch (IOException e) {
            throw new CommandException("cannot remove " + home.root() + ": " + e);
        } finally {
            closed.countDown();
        }
    }

    private void awaitClosingBy(Thread owner) {
        exiting = true;
        if (closed.getCount() == 0) {
            return;
        }
        owner.interrupt();
        try {
            boolean unused = closed.await(CLOSE_WAIT_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
