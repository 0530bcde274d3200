package io.muster.simulator.azure.arm;

/** A type of resource. */
public enum Kind {
    VM("Compute", "virtualMachines", "Vm"),
    DISK("Compute", "disks", "Disk"),
    IMAGE("Compute", "images", "Image"),
    NIC("Network", "networkInterfaces", "Nic"),
    PUBLIC_IP("Network", "publicIPAddresses", "PublicIp"),
    NETWORK("Network", "virtualNetworks", "Network"),
    SECURITY_GROUP("Network", "networkSecurityGroups", "SecurityGroup"),
    LOAD_BALANCER("Network", "loadBalancers", "LoadBalancer");

    private final String provider;
    private final String collection;
    private final String noun;

    Kind(String provider, String collection, String noun) {
        this.provider = provider;
        this.collection = collection;
        this.noun = noun;
    }

    public String collection() {
        return collection;
    }

    public String provider() {
        return "Microsoft." + provider;
    }

    public String type() {
        return provider() + "/" + collection;
    }

    public String id(String name) {
        return id(Ids.GROUP, name);
    }

    public String id(String group, String name) {
        return Ids.SUBSCRIPTION_ID + "/resourceGroups/" + group + "/providers/" + type() + "/" + name;
    }

    /** The route of one resource, under the subscription. */
    public String route() {
        return "/resourceGroups/{group}/providers/" + type() + "/{name}";
    }

    /** The name of an operation, such as {@code compute.putVm}. */
    public String operation(String verb) {
        return Ids.key(provider) + "." + verb + noun;
    }
}
