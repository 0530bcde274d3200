package io.muster.system.benchmarks;

import io.muster.stack.LocalStack;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.lang3.function.Failable;

/** Listens on simulated instances' addresses, which are all on loopback. */
final class GuestPorts implements AutoCloseable {
    final int port = LocalStack.freePort();

    private final Selector selector = Selector.open();
    private final List<ServerSocketChannel> listeners = new ArrayList<>();
    private final AtomicLong connections = new AtomicLong();

    GuestPorts() throws IOException {
        Thread acceptor = new Thread(this::accept, "guest-ports");
        acceptor.setDaemon(true);
        acceptor.start();
    }

    /** It takes each connection, and closes it. */
    void answer(String address) throws IOException {
        listen(address).configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
        selector.wakeup();
    }

    /** It takes none. Once its short queue is full, a connection gets no answer at all. */
    void hang(String address) throws IOException {
        ServerSocketChannel unused = listen(address);
    }

    long connections() {
        return connections.get();
    }

    private ServerSocketChannel listen(String address) throws IOException {
        ServerSocketChannel listener =
                ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getByName(address), port), 1);
        listeners.add(listener);
        return listener;
    }

    private void accept() {
        try {
            while (selector.isOpen()) {
                selector.select(Failable.asConsumer(key -> {
                    ((ServerSocketChannel) key.channel()).accept().close();
                    connections.incrementAndGet();
                }));
            }
        } catch (IOException | ClosedSelectorException closed) {
            // The benchmark is over.
        }
    }

    @Override
    public void close() throws IOException {
        selector.close();
        for (ServerSocketChannel listener : listeners) {
            listener.close();
        }
    }
}
