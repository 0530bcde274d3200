package io.muster.clouds.azure;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.core.json.Json;
import io.muster.core.spec.Build;
import io.muster.core.spec.Secret;
import io.muster.core.spec.Volume;
import io.muster.provisioning.cloud.Job;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The bodies of an attempt's PUTs. Each is the same every time, and asks that the part be deleted with the VM. */
record Bodies(Marks marks, Job job) {
    private static final int MAX_WINDOWS_NAME = 15;

    ObjectNode of(Part part) {
        ObjectNode body =
                Json.MAPPER.createObjectNode().put("location", marks.account().location());
        body.set("tags", Json.MAPPER.valueToTree(marks.tags(job)));
        String zone = job.launch().placement().zone();
        if (zone != null && part.kind() != Part.Kind.NIC) {
            body.putArray("zones").add(zone);
        }
        return switch (part.kind()) {
            case PUBLIC_IP -> publicIp(body);
            case NIC -> nic(body);
            case VM -> vm(body);
            case DISK -> throw new IllegalArgumentException("A disk is made with its VM");
        };
    }

    /** What the VM's body holds that no error may repeat. */
    List<String> secrets() {
        return Stream.concat(
                        Stream.ofNullable(options().adminPassword()).map(job.secrets()),
                        job.userDataToConceal().stream())
                .toList();
    }

    private static ObjectNode publicIp(ObjectNode body) {
        body.putObject("sku").put("name", "Standard");
        body.putObject("properties").put("publicIPAllocationMethod", "Static");
        return body;
    }

    private ObjectNode nic(ObjectNode body) {
        Map<String, String> ids = job.launch().ids();
        ObjectNode properties = body.putObject("properties");
        if (ids.containsKey(Resolver.SECURITY_GROUP)) {
            properties.putObject("networkSecurityGroup").put("id", ids.get(Resolver.SECURITY_GROUP));
        }
        ObjectNode ip = properties
                .putArray("ipConfigurations")
                .addObject()
                .put("name", Resource.OWN_CONFIGURATION)
                .putObject("properties");
        ip.put("privateIPAllocationMethod", "Dynamic").putObject("subnet").put("id", ids.get(Resolver.SUBNET));
        if (job.spec().build().wantsPublicIp()) {
            ip.putObject("publicIPAddress")
                    .put("id", marks.part(Part.Kind.PUBLIC_IP).id())
                    .putObject("properties")
                    .put("deleteOption", "Delete");
        }
        for (String pool : Resolver.pools(job.launch())) {
            boolean ofGateway = pool.toLowerCase(Locale.ROOT).contains("/microsoft.network/applicationgateways/");
            ip.withArrayProperty(
                            ofGateway ? "applicationGatewayBackendAddressPools" : "loadBalancerBackendAddressPools")
                    .addObject()
                    .put("id", pool);
        }
        return body;
    }

    private ObjectNode vm(ObjectNode body) {
        Image.planIn(job.launch()).ifPresent(plan -> body.set("plan", Json.MAPPER.valueToTree(plan)));
        ObjectNode properties = body.putObject("properties");
        properties
                .putObject("hardwareProfile")
                .put("vmSize", job.launch().placement().size());
        addStorage(properties.putObject("storageProfile"));
        if (!options().specialized()) {
            addGuest(properties.putObject("osProfile"));
        }
        addSecurity(properties);
        properties
                .putObject("networkProfile")
                .putArray("networkInterfaces")
                .addObject()
                .put("id", marks.part(Part.Kind.NIC).id())
                .putObject("properties")
                .put("primary", true)
                .put("deleteOption", "Delete");
        // Without a storage account of the user's, Azure keeps the serial log in one of its own.
        properties.putObject("diagnosticsProfile").putObject("bootDiagnostics").put("enabled", true);
        if (AzureProvider.allVolumes(job.spec()).stream().anyMatch(volume -> "UltraSSD_LRS".equals(volume.type()))) {
            properties.putObject("additionalCapabilities").put("ultraSSDEnabled", true);
        }
        return body;
    }

    private void addStorage(ObjectNode storage) {
        Build build = job.spec().build();
        String image = requireNonNull(job.launch().imageId());
        Images.Urn.parse(image)
                .ifPresentOrElse(
                        urn -> storage.set("imageReference", Json.MAPPER.valueToTree(urn)),
                        () -> storage.putObject("imageReference").put("id", image));
        describe(storage.putObject("osDisk"), 0, build.diskGb(), build.diskType())
                .put("createOption", "FromImage");
        List<Integer> imageLuns = Image.dataLunsIn(job.launch());
        PrimitiveIterator.OfInt freeLuns = IntStream.iterate(0, lun -> lun + 1)
                .filter(lun -> !imageLuns.contains(lun))
                .iterator();
        int number = 1;
        for (Volume volume : build.volumes()) {
            describe(storage.withArrayProperty("dataDisks").addObject(), number++, volume.sizeGb(), volume.type())
                    .put("createOption", "Empty")
                    .put("lun", freeLuns.nextInt());
        }
        // Left unsaid, these would get names of Azure's choosing, and outlive the VM.
        for (int lun : imageLuns) {
            describe(storage.withArrayProperty("dataDisks").addObject(), number++, null, null)
                    .put("createOption", "FromImage")
                    .put("lun", lun);
        }
    }

    private void addSecurity(ObjectNode properties) {
        if (Image.isTrustedLaunch(job.launch())) {
            properties
                    .withObjectProperty("securityProfile")
                    .put("securityType", "TrustedLaunch")
                    .putObject("uefiSettings")
                    .put("secureBootEnabled", !options().withoutSecureBoot())
                    .put("vTpmEnabled", true);
        } else if (options().trustedLaunch() != null) {
            properties.withObjectProperty("securityProfile").put("securityType", "Standard");
        }
        if (options().encryptionAtHost()) {
            properties.withObjectProperty("securityProfile").put("encryptionAtHost", true);
        }
    }

    private ObjectNode describe(ObjectNode disk, int number, @Nullable Integer sizeGb, @Nullable String type) {
        disk.put("name", marks.disk(number).name()).put("deleteOption", "Delete");
        if (sizeGb != null) {
            disk.put("diskSizeGB", sizeGb);
        }
        if (type != null) {
            disk.putObject("managedDisk").put("storageAccountType", type);
        }
        if (options().diskEncryptionSet() != null) {
            disk.withObjectProperty("managedDisk")
                    .putObject("diskEncryptionSet")
                    .put("id", options().diskEncryptionSet());
        }
        return disk;
    }

    private void addGuest(ObjectNode guest) {
        AzureOptions options = options();
        boolean windows = options.os() == AzureOptions.Os.WINDOWS;
        guest.put("computerName", windows ? windowsName(job.name()) : job.name())
                .put("adminUsername", options.adminUser());
        Secret password = options.adminPassword();
        if (password != null) {
            guest.put("adminPassword", job.secrets().apply(password));
        }
        job.userDataInBase64().ifPresent(encoded -> guest.put("customData", encoded));
        if (windows) {
            return;
        }
        ObjectNode linux = guest.putObject("linuxConfiguration").put("disablePasswordAuthentication", password == null);
        String key = job.spec().build().sshKey();
        if (key != null) {
            linux.putObject("ssh")
                    .putArray("publicKeys")
                    .addObject()
                    .put("path", "/home/" + options.adminUser() + "/.ssh/authorized_keys")
                    .put("keyData", key);
        }
    }

    /** A name that is too long for Windows, or all digits, keeps its start and gets a hash of the whole. */
    private static String windowsName(String name) {
        if (name.length() <= MAX_WINDOWS_NAME && !name.matches("[0-9]+")) {
            return name;
        }
        String hash = UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString().substring(0, 8);
        return name.substring(0, Math.min(name.length(), MAX_WINDOWS_NAME - hash.length() - 1)) + "-" + hash;
    }

    private AzureOptions options() {
        return (AzureOptions) job.spec().build().options();
    }
}
