package io.muster.simulator.aws.ec2;

import io.muster.simulator.aws.control.AwsSettings;
import io.muster.simulator.aws.ec2.Attachments.Nic;
import io.muster.simulator.aws.query.Xml;
import io.muster.simulator.cloud.Settings;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** An instance in XML. One that has terminated shows no addresses, subnet or volumes. */
record InstanceViews(Settings settings, Attachments attachments) {
    private static final Map<String, Integer> STATE_CODES = Map.of(
            Instance.PENDING,
            0,
            Instance.RUNNING,
            16,
            Instance.SHUTTING_DOWN,
            32,
            Instance.TERMINATED,
            48,
            Instance.STOPPING,
            64,
            Instance.STOPPED,
            80);
    private static final int OTHER_STATE_CODE = 96;

    /** IPv6 has only one loopback address, so an IPv6-only instance shows its IPv4 one in this form. */
    private static final String IPV4_MAPPED = "::ffff:";

    static Xml state(Instance instance) {
        return new Xml()
                .add("code", STATE_CODES.getOrDefault(instance.state(), OTHER_STATE_CODE))
                .add("name", instance.state());
    }

    static Xml change(Instance before, Instance after) {
        return new Xml()
                .add("instanceId", before.id())
                .add("currentState", state(after))
                .add("previousState", state(before));
    }

    static String hostname(Nic nic) {
        return "ip-" + nic.address().replace('.', '-') + ".ec2.internal";
    }

    Xml reservation(Instance instance) {
        return new Xml()
                .add("reservationId", Ids.fixed("r", instance.id()))
                .add("ownerId", AwsSettings.ACCOUNT)
                .items("instancesSet", Stream.of(view(instance)));
    }

    private Xml view(Instance instance) {
        Order order = instance.order();
        Instance.Reason reason = instance.reason();
        boolean pending = instance.state().equals(Instance.PENDING);
        Optional<Nic> nic = attachments.nicOf(instance);
        Xml view = new Xml()
                .add("instanceId", instance.id())
                .add("imageId", order.image().id())
                .add("instanceState", state(instance))
                .add(
                        "stateReason",
                        reason == null
                                ? null
                                : new Xml().add("code", reason.code()).add("message", reason.message()))
                .add("privateDnsName", nic.map(InstanceViews::hostname).orElse(""))
                .add("keyName", order.keyName())
                .add("instanceType", order.type().name())
                .add("instanceLifecycle", order.spot() ? "spot" : null)
                .time("launchTime", instance.launched())
                .add(
                        "placement",
                        new Xml().add("availabilityZone", order.subnet().zone()))
                .add("architecture", order.type().architecture())
                .add("rootDeviceType", "ebs")
                .add("rootDeviceName", order.disks().get(0).device())
                .add(
                        "clientToken",
                        order.spot() && !settings.get(AwsSettings.TOKEN_HIDDEN).isEmpty() ? "" : instance.token())
                .add(
                        "iamInstanceProfile",
                        order.instanceProfile() == null ? null : new Xml().add("arn", order.instanceProfile()))
                .items(
                        "blockDeviceMapping",
                        attachments.volumesOf(instance).stream().map(volume -> view(volume, pending)))
                .items("networkInterfaceSet", nic.stream().map(each -> view(each, order, pending)))
                .tags(instance.tags());
        nic.ifPresent(each -> view.add("subnetId", order.subnet().id())
                .add("vpcId", order.subnet().vpc())
                .add("privateIpAddress", order.subnet().ipv6Only() ? null : each.address())
                .add("ipAddress", instance.state().equals(Instance.RUNNING) ? each.publicAddress() : null)
                .items("groupSet", groups(order)));
        return view;
    }

    private static Stream<Xml> groups(Order order) {
        return order.groups().stream()
                .map(group -> new Xml().add("groupId", group.id()).add("groupName", group.name()));
    }

    private static Xml view(Volume volume, boolean pending) {
        return new Xml()
                .add("deviceName", volume.disk().device())
                .add(
                        "ebs",
                        attachment(
                                        pending || volume.change() != null,
                                        volume.disk().deleteOnTermination())
                                .add("volumeId", volume.id()));
    }

    private static Xml view(Nic nic, Order order, boolean pending) {
        return new Xml()
                .add("networkInterfaceId", nic.id())
                .add("subnetId", nic.subnet())
                .add("vpcId", order.subnet().vpc())
                .items("groupSet", groups(order))
                .add("privateIpAddress", order.subnet().ipv6Only() ? null : nic.address())
                .items(
                        "ipv6AddressesSet",
                        Stream.of(new Xml().add("ipv6Address", IPV4_MAPPED + nic.address()))
                                .filter(any -> order.subnet().ipv6Only()))
                .add("attachment", attachment(pending, order.deleteInterface()).add("deviceIndex", 0));
    }

    private static Xml attachment(boolean pending, boolean deleteOnTermination) {
        return new Xml()
                .add("status", pending ? "attaching" : "attached")
                .add("deleteOnTermination", deleteOnTermination);
    }
}
