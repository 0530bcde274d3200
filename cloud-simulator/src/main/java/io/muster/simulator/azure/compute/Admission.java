package io.muster.simulator.azure.compute;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.azure.arm.ArmError;
import io.muster.simulator.azure.arm.Ids;
import io.muster.simulator.azure.arm.Kind;
import io.muster.simulator.azure.arm.Resource;
import io.muster.simulator.azure.arm.Resources;
import io.muster.simulator.azure.control.AzureAct;
import io.muster.simulator.azure.control.AzureSettings;
import io.muster.simulator.cloud.Guest;
import io.muster.simulator.http.Json;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What Compute checks before it accepts a new VM. */
public record Admission(Resources resources, Images images, Usage usage) {
    public static final String IMAGE = "image";
    public static final String CUSTOM_DATA = "customData";

    static final String LACKS_PLAN = "lacksPlan";
    private static final String PROFILE = "/properties/osProfile";
    private static final Set<String> RESERVED_USERS = Set.of("administrator", "admin", "user", "test", "root", "guest");
    private static final int MAX_CUSTOM_DATA = 87_380;

    /** Returns the VM with what the image decides filled in, and without what is never shown again. */
    Resource admit(Resource vm) {
        Size size = Size.of(vm);
        checkZone(vm, size);
        Images.Image image = images.referencedBy(vm.document().at("/properties/storageProfile/imageReference"));
        checkFit(vm, size, image);
        checkDisks(vm, size, image);
        if (!image.is(AzureAct.Trait.SPECIALIZED)) {
            checkNames(vm, image);
            checkLogin(vm, image);
        } else if (!vm.document().at(PROFILE).isMissingNode()) {
            throw ArmError.invalid("Parameter OSProfile is not allowed with a specialized image.");
        }
        boolean lacksPlan =
                image.plan() && !image.purchasePlan().equals(vm.document().path("plan"));
        String customData = customData(vm);
        usage.checkRoomFor(size);
        return vm.withNote(IMAGE, image.name())
                .withNote(CUSTOM_DATA, customData)
                .withNote(LACKS_PLAN, lacksPlan ? "yes" : "")
                .edit(copy -> {
                    copy.withObject(PROFILE).remove(List.of("adminPassword", "customData"));
                    copy.withObject("/properties/storageProfile/imageReference").put("exactVersion", image.version());
                    ObjectNode osDisk =
                            copy.withObject("/properties/storageProfile/osDisk").put("osType", image.os());
                    osDisk.put("diskSizeGB", osDisk.path("diskSizeGB").asInt(image.sizeGb()));
                    addImageDisks(copy.withObject("/properties/storageProfile"), image);
                });
    }

    /** Those that the request does not speak of are attached all the same, and outlive the VM. */
    private static void addImageDisks(ObjectNode storage, Images.Image image) {
        for (int lun : image.dataLuns()) {
            Optional<JsonNode> given = Json.elements(storage.path("dataDisks"))
                    .filter(disk -> disk.path("lun").asInt() == lun)
                    .findFirst();
            if (given.isEmpty()) {
                storage.withArrayProperty("dataDisks")
                        .addObject()
                        .put("lun", lun)
                        .put("createOption", "FromImage")
                        .put("deleteOption", "Detach");
            } else if (!given.get().path("createOption").asText().equals("FromImage")) {
                throw ArmError.invalid("A disk at LUN " + lun + " already exists.");
            }
        }
    }

    private static void checkFit(Resource vm, Size size, Images.Image image) {
        if (!size.generations().contains(image.generation())) {
            throw new ArmError(
                    400,
                    "BadRequest",
                    "The selected VM size '" + size.name() + "' cannot boot Hypervisor Generation '"
                            + image.generation().substring(1) + "'.");
        } else if (!size.architecture().equals(image.architecture())) {
            throw new ArmError(
                    400,
                    "BadRequest",
                    "Cannot create a VM of size '" + size.name()
                            + "' because this VM size only supports a CPU Architecture of '" + size.architecture()
                            + "'.");
        } else if (image.is(AzureAct.Trait.NEEDS_TRUSTED_LAUNCH)
                && !vm.text("/properties/securityProfile/securityType").equals("TrustedLaunch")) {
            throw new ArmError(
                    400,
                    "BadRequest",
                    "The provided gallery image only supports creation of VMs and VM Scale Sets with 'TrustedLaunch' security type.");
        }
    }

    static String customData(Resource vm) {
        String encoded = vm.text(PROFILE + "/customData");
        if (encoded.length() > MAX_CUSTOM_DATA
                || encoded.length() % 4 != 0
                || !encoded.matches("[A-Za-z0-9+/]*={0,2}")) {
            throw ArmError.invalid(
                    "Custom data in OSProfile must be in Base64 encoding and with a maximum length of 87380 characters.");
        }
        return Guest.userData(Base64.getDecoder().decode(encoded));
    }

    private static void checkZone(Resource vm, Size size) {
        String zone = vm.text("/zones/0");
        if (!zone.isEmpty() && !AzureSettings.ZONES.contains(zone)) {
            throw new ArmError(
                    400,
                    "InvalidAvailabilityZone",
                    "The zone(s) '" + zone + "' for resource '" + Kind.VM.type() + "/" + vm.name()
                            + "' is not supported. The supported zones for location '" + Ids.LOCATION
                            + "' are '1,2,3'");
        }
        if (size.restrictedZones().contains(zone)) {
            throw new ArmError(
                    409,
                    "SkuNotAvailable",
                    "The requested size for resource '" + vm.id() + "' is currently not available in location '"
                            + Ids.LOCATION + "' zones '" + zone + "' for subscription '" + Ids.SUBSCRIPTION
                            + "'. Please try another size or deploy to a different location or zones.");
        }
    }

    static void checkDiskCount(Size size, int dataDisks) {
        if (dataDisks > size.maxDataDisks()) {
            throw new ArmError(
                    409,
                    "OperationNotAllowed",
                    "The maximum number of data disks allowed to be attached to a VM of this size is "
                            + size.maxDataDisks() + ".");
        }
    }

    private void checkDisks(Resource vm, Size size, Images.Image image) {
        JsonNode storage = vm.document().at("/properties/storageProfile");
        checkDiskCount(size, storage.path("dataDisks").size());
        int osDiskGb = storage.at("/osDisk/diskSizeGB").asInt(image.sizeGb());
        if (osDiskGb < image.sizeGb()) {
            throw new ArmError(
                    409,
                    "OperationNotAllowed",
                    "Disk with size " + osDiskGb + "GB, which is smaller than the size " + image.sizeGb()
                            + "GB of corresponding disk in Image, is not allowed.");
        }
        if (!storage.at("/osDisk/osType").asText(image.os()).equalsIgnoreCase(image.os())) {
            throw ArmError.invalid("The value of parameter osDisk.osType is invalid.");
        }
        Set<String> names = new HashSet<>();
        for (JsonNode disk : Disks.of(vm.document())) {
            String name = disk.path("name").asText("");
            if (!name.isEmpty() && !names.add(Ids.key(name))) {
                throw ArmError.invalid("A disk named '" + name + "' already exists.");
            }
            if (resources
                    .find(Kind.DISK, disk.at(Disks.ID).asText(Kind.DISK.id(name)))
                    .isPresent()) {
                throw new ArmError(
                        409,
                        "ConflictingUserInput",
                        "Disk " + name + " already exists in resource group " + Ids.GROUP.toUpperCase(Locale.ROOT)
                                + ". Only CreateOption.Attach is supported.");
            }
        }
    }

    private static void checkNames(Resource vm, Images.Image image) {
        String computer = vm.text(PROFILE + "/computerName");
        if (image.windows() && (!computer.matches("[A-Za-z0-9-]{1,15}") || computer.matches("[0-9]+"))) {
            throw ArmError.invalid(
                    "Windows computer name cannot be more than 15 characters long, be entirely numeric, or contain the following characters: ` ~ ! @ # $ % ^ & * ( ) = + _ [ ] { } \\ | ; : . ' \" , < > / ?.");
        }
        if (!computer.matches("[A-Za-z0-9.-]{1,64}")) {
            throw ArmError.invalid(
                    "Linux host name cannot exceed 64 characters in length or contain the following characters: ` ~ ! @ # $ % ^ & * ( ) = + _ [ ] { } \\ | ; : ' \" , < > / ?.");
        }
        String user = vm.text(PROFILE + "/adminUsername");
        if (user.isEmpty() || RESERVED_USERS.contains(Ids.key(user))) {
            throw ArmError.invalid("The Admin Username specified is not allowed.");
        }
    }

    private static void checkLogin(Resource vm, Images.Image image) {
        JsonNode linux = vm.document().at(PROFILE + "/linuxConfiguration");
        if (image.windows() && !linux.isMissingNode()) {
            throw ArmError.invalid("The value of parameter linuxConfiguration is invalid.");
        }
        String home = "/home/" + vm.text(PROFILE + "/adminUsername") + "/.ssh/authorized_keys";
        List<String> keyPaths = linux.at("/ssh/publicKeys").findValuesAsText("path");
        if (!keyPaths.stream().allMatch(home::equals)) {
            throw ArmError.invalid("Destination path for Ssh public keys is currently limited to its default value "
                    + home + " due to a known issue in Linux provisioning agent.");
        }
        if (!linux.path("disablePasswordAuthentication").asBoolean()) {
            checkPassword(vm.text(PROFILE + "/adminPassword"), image.windows() ? 8 : 6, image.windows() ? 123 : 72);
        } else if (keyPaths.isEmpty()) {
            throw ArmError.invalid(
                    "Authentication using either SSH or by user name and password must be enabled in Linux profile.");
        }
    }

    private static void checkPassword(String password, int shortest, int longest) {
        long kinds = Stream.of(".*[A-Z].*", ".*[a-z].*", ".*\\d.*", ".*[\\W_].*")
                .filter(password::matches)
                .count();
        if (password.length() < shortest || password.length() > longest || kinds < 3) {
            throw ArmError.invalid("The supplied password must be between " + shortest + "-" + longest
                    + " characters long and must satisfy at least 3 of password complexity requirements.");
        }
    }
}
