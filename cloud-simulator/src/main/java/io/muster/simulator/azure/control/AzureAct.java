package io.muster.simulator.azure.control;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** What an operator, another user of the subscription or Azure itself does behind a client's back. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
public sealed interface AzureAct {
    /**
     * Adds an image.
     *
     * @param image {@code publisher:offer:sku:version}, {@code gallery/definition/version}, or a managed image's name
     * @param plan whether a VM must name the image's Marketplace plan
     */
    record AddImage(String image, boolean windows, boolean plan) implements AzureAct {}

    /** Changes an image, which is named as in {@link AddImage}. Its data disks go to those LUNs. */
    record SetImage(String image, List<Trait> traits, List<Integer> dataLuns) implements AzureAct {}

    enum Trait {
        SPECIALIZED,
        NEEDS_TRUSTED_LAUNCH,
        GENERATION_1,
        ARM64,
        DEPRECATED
    }

    /** The image is named as in {@link AddImage}. */
    record DeleteImage(String image) implements AzureAct {}

    /** Adds a virtual network with one subnet. Five of its addresses are reserved, so a /29 holds three NICs. */
    record AddNetwork(String name, String subnet, String cidr) implements AzureAct {}

    /** Keeps a virtual network busy. Meanwhile its NICs are refused and its VMs fail, both with RetryableError. */
    record UpdateNetwork(String name, Duration duration) implements AzureAct {}

    /** The next creates or reapplies of VMs whose names start so fail. One that {@code comesUp} runs all the same. */
    record FailBuilds(String namePrefix, int times, String code, String message, boolean comesUp) implements AzureAct {}

    /**
     * Makes a running Ubuntu VM in zone 1 as another tool would, and gives its id. Only its OS disk is deleted with it, and it has no boot
     * diagnostics.
     *
     * @param dataDiskGb zero for no data disk
     */
    record MakeVm(String name, Map<String, String> tags, int dataDiskGb, List<Oddity> oddities) implements AzureAct {}

    enum Oddity {
        /** Its NIC and disks are in the group {@code shared}. */
        PARTS_ELSEWHERE,
        /** All of it is in the group {@code shared}. */
        IN_OTHER_GROUP,
        IN_SCALE_SET,
        IN_OTHER_LOCATION
    }

    /** Says whether the disk with this id goes with the VM that has it: {@code Delete} or {@code Detach}. */
    record SetDeleteOption(String diskId, String option) implements AzureAct {}

    /** Deletes a VM at once. With {@code keepParts} its NIC, disks and address stay, whatever it was made with. */
    record VanishVm(String name, boolean keepParts) implements AzureAct {}

    /** Ends any operation and shows these states, which need not be ones that Azure has. */
    record SetVmState(String name, String provisioningState, String powerState) implements AzureAct {}

    /** Replaces all the tags of any resource. */
    record SetTags(String id, Map<String, String> tags) implements AzureAct {}

    /** Lets the application log in with this certificate's key. */
    record TrustCertificate(String pem) implements AzureAct {}

    record ExpireTokens() implements AzureAct {}
}
