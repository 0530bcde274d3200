package io.muster.simulator.cloud;

import io.muster.simulator.control.CloudKind;
import io.muster.simulator.control.Setting;
import io.muster.simulator.http.Listener;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/** What the simulator offers a cloud that is starting. */
public interface Host {
    /** For files that must outlast a restart. */
    Path directory();

    /** The host name by which clients reach the clouds. */
    String advertisedName();

    /** Has {@code bind} open the address and port at this offset, and closes it with the simulator. */
    Listener listen(int portOffset, BiFunction<String, Integer, Listener> bind);

    <L, A> void run(
            CloudKind<L, A> kind, List<Setting<?>> settings, Function<Site, Cloud<L, A>> factory, Listener listener);
}
