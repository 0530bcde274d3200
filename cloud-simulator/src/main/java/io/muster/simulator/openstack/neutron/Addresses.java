package io.muster.simulator.openstack.neutron;

import io.muster.simulator.http.Refusal;
import io.muster.simulator.store.Counters;
import io.muster.simulator.store.Index;
import io.muster.simulator.store.Table;
import java.util.function.Function;
import java.util.stream.Stream;

/** Hands out the addresses of each network to the rows of one table. */
final class Addresses<T> {
    private final Counters counters;
    private final Index<String, T> byNetwork;
    private final Index<String, T> byAddress;

    Addresses(Counters counters, Table<T> holders, Function<T, String> network, Function<T, String> address) {
        this.counters = counters;
        byNetwork = holders.index(holder -> Stream.of(network.apply(holder)));
        byAddress = holders.index(holder -> Stream.of(address.apply(holder) + network.apply(holder)));
    }

    /** Goes on from the last address given, so that a freed one is not reused at once. */
    String allocate(Network network) {
        if (byNetwork.count(network.id()) >= network.capacity()) {
            throw new Refusal(
                    409,
                    "IpAddressGenerationFailure",
                    "No more IP addresses available on network " + network.id() + ".");
        }
        String address;
        do {
            address = network.address(counters.increment("addresses of " + network.id()) - 1);
        } while (byAddress.count(address + network.id()) > 0);
        return address;
    }
}
