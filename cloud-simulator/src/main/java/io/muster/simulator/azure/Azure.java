package io.muster.simulator.azure;

import io.muster.simulator.azure.arm.ArmError;
import io.muster.simulator.azure.arm.CommonApi;
import io.muster.simulator.azure.arm.FrontDoor;
import io.muster.simulator.azure.arm.Ids;
import io.muster.simulator.azure.arm.Kind;
import io.muster.simulator.azure.arm.Operations;
import io.muster.simulator.azure.arm.Resources;
import io.muster.simulator.azure.compute.Admission;
import io.muster.simulator.azure.compute.AttachApi;
import io.muster.simulator.azure.compute.BootDiagnostics;
import io.muster.simulator.azure.compute.DiskApi;
import io.muster.simulator.azure.compute.Disks;
import io.muster.simulator.azure.compute.Images;
import io.muster.simulator.azure.compute.OtherTools;
import io.muster.simulator.azure.compute.Outcomes;
import io.muster.simulator.azure.compute.PowerApi;
import io.muster.simulator.azure.compute.Size;
import io.muster.simulator.azure.compute.Usage;
import io.muster.simulator.azure.compute.VmApi;
import io.muster.simulator.azure.compute.Vms;
import io.muster.simulator.azure.control.AzureAct;
import io.muster.simulator.azure.control.AzureLedger;
import io.muster.simulator.azure.control.AzureSettings;
import io.muster.simulator.azure.entra.Entra;
import io.muster.simulator.azure.network.Networks;
import io.muster.simulator.azure.network.Nics;
import io.muster.simulator.azure.network.PublicIps;
import io.muster.simulator.cloud.Account;
import io.muster.simulator.cloud.Cloud;
import io.muster.simulator.cloud.Operation;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.control.CloudKind;
import io.muster.simulator.http.Request;
import io.muster.simulator.http.Router;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Entra ID and Resource Manager on one port. */
public final class Azure implements Cloud<AzureLedger, AzureAct> {
    public static final CloudKind<AzureLedger, AzureAct> KIND =
            new CloudKind<>("azure", AzureLedger.class, AzureAct.class);

    private static final Operation UNKNOWN = new Operation(
            "unknown", call -> new ArmError(404, "NotFound", "The simulator does not know this request.").reply());

    private final Router<Operation> router = new Router<>();
    private final Site site;
    private final String certificate;
    private final Entra entra;
    private final Resources resources;
    private final Operations operations;
    private final Networks networks;
    private final Images images;
    private final Outcomes outcomes;
    private final Vms vms;
    private final OtherTools otherTools;

    Azure(Site site, String certificate) {
        this.site = site;
        this.certificate = certificate;
        entra = new Entra(site);
        resources = new Resources(site);
        operations = new Operations(site, resources);
        networks = new Networks(site, resources, operations);
        images = new Images(site, resources);
        outcomes = new Outcomes(site, networks);
        PublicIps publicIps = new PublicIps(site, resources, operations);
        Nics nics = new Nics(site, resources, operations, networks, publicIps);
        Disks disks = new Disks(site, resources, operations);
        Usage usage = new Usage(site, resources);
        vms = new Vms(site, resources, operations, nics, disks, outcomes);

        Admission admission = new Admission(resources, images, usage);
        otherTools = new OtherTools(resources, nics, admission, vms);

        entra.register(router);
        FrontDoor door = new FrontDoor(router, site, entra);
        new CommonApi(site, resources).register(door);
        new VmApi(resources, operations, vms, admission, nics, disks).register(door);
        new PowerApi(vms, outcomes, usage).register(door);
        new DiskApi(site, resources, operations, usage).register(door);
        new AttachApi(resources, operations, vms).register(door);
        new BootDiagnostics(site, resources).register(door, router);
        operations.register(door);
        publicIps.register(door);
        nics.register(door);

        images.register(door);
        usage.register(door);
        Size.register(door);
    }

    @Override
    public void seed(Instant now) {
        networks.seed(now);
        images.seed(now);
    }

    @Override
    public Set<String> operations() {
        return router.targets().map(Operation::name).collect(Collectors.toSet());
    }

    @Override
    public Set<String> builds() {
        return Set.of(
                "compute.putVm",
                "compute.reapplyVm",
                "compute.deleteVm",
                "compute.startVm",
                "compute.deallocateVm",
                "compute.powerOffVm",
                "compute.restartVm",
                "compute.attachToVm",
                "compute.putDisk",
                "compute.patchDisk",
                "compute.deleteDisk",
                "network.putNic",
                "network.deleteNic",
                "network.putPublicIp",
                "network.deletePublicIp");
    }

    /** Resource Manager ignores the case of a path, so routes and their variables are in lower case. */
    @Override
    public Router.Match<Operation> route(Request request) {
        Request lowered =
                new Request(request.method(), Ids.key(request.path()), request.query(), request.headers(), "");
        return router.find(lowered).orElseGet(() -> new Router.Match<>(UNKNOWN, Map.of()));
    }

    @Override
    public void advanceTo(Instant now) {
        entra.advanceTo(now);
        operations.advanceTo(now);
    }

    @Override
    public AzureLedger ledger() {
        return Ledgers.of(resources, site.counters());
    }

    @Override
    public String perform(AzureAct act, Instant now) {
        try {
            return carryOut(act, now);
        } catch (ArmError e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    private String carryOut(AzureAct act, Instant now) {
        if (act instanceof AzureAct.AddImage add) {
            return images.add(add.image(), add.windows(), add.plan(), now);
        } else if (act instanceof AzureAct.SetImage set) {
            return images.set(set);
        } else if (act instanceof AzureAct.DeleteImage delete) {
            return images.delete(delete.image());
        } else if (act instanceof AzureAct.AddNetwork add) {
            return networks.add(add.name(), add.subnet(), add.cidr(), now);
        } else if (act instanceof AzureAct.UpdateNetwork update) {
            return networks.update(update.name(), update.duration(), now);
        } else if (act instanceof AzureAct.FailBuilds plan) {
            outcomes.plan(plan);
            return "";
        } else if (act instanceof AzureAct.MakeVm make) {
            return otherTools.makeVm(make, now);
        } else if (act instanceof AzureAct.SetDeleteOption set) {
            return otherTools.setDeleteOption(set);
        } else if (act instanceof AzureAct.VanishVm vanish) {
            return vms.remove(resources.named(Kind.VM, vanish.name()), vanish.keepParts());
        } else if (act instanceof AzureAct.SetVmState set) {
            return vms.force(resources.named(Kind.VM, set.name()), set.provisioningState(), set.powerState(), now);
        } else if (act instanceof AzureAct.SetTags set) {
            return resources.put(resources.byId(set.id()).withTags(set.tags())).id();
        } else if (act instanceof AzureAct.TrustCertificate trust) {
            return entra.trust(trust.pem());
        } else if (act instanceof AzureAct.ExpireTokens) {
            entra.expireAll(now);
            return "";
        }
        throw new IllegalStateException("Unhandled act " + act);
    }

    @Override
    public Account account() {
        Map<String, String> entry = new HashMap<>();
        entry.put("cloud", "azure");
        entry.put("subscription", Ids.SUBSCRIPTION);
        entry.put("resourceGroup", Ids.GROUP);
        entry.put("location", Ids.LOCATION);
        entry.put("tenant", Entra.TENANT);
        entry.put("clientId", Entra.CLIENT);
        entry.put("clientSecretFile", "azure-secret");
        entry.put("authority", site.url().toString());
        entry.put("endpoint", site.url().toString());
        entry.put("caFile", "azure-ca.pem");
        entry.put("settleTime", "10s");
        entry.put("observeInterval", "5s");
        String secret = site.settings().get(AzureSettings.CLIENT_SECRET);
        return new Account("sim-azure", entry, Map.of("azure-secret", secret + "\n", "azure-ca.pem", certificate));
    }
}
