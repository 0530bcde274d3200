package io.muster.simulator.azure.compute;

import io.muster.simulator.azure.arm.Failure;
import io.muster.simulator.azure.arm.Resource;
import io.muster.simulator.azure.control.AzureAct;
import io.muster.simulator.azure.control.AzureSettings;
import io.muster.simulator.azure.network.Networks;
import io.muster.simulator.azure.network.Nics;
import io.muster.simulator.cloud.Call;
import io.muster.simulator.cloud.Settings;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.store.Table;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides, when a VM's create or reapply begins, how it will end. */
public final class Outcomes {
    private static final int MAX_PLANS = 1000;

    record Outcome(@Nullable Failure failure, boolean comesUp) {}

    private final Settings settings;
    private final Networks networks;
    private final Table<AzureAct.FailBuilds> plans;

    public Outcomes(Site site, Networks networks) {
        this.networks = networks;
        settings = site.settings();
        plans = site.store().table("plannedFailures", AzureAct.FailBuilds.class);
    }

    /** Replaces any plan for the same prefix. Zero times takes it back. */
    public void plan(AzureAct.FailBuilds plan) {
        if (plan.times() <= 0) {
            plans.remove(plan.namePrefix());
        } else if (plans.size() < MAX_PLANS || plans.find(plan.namePrefix()).isPresent()) {
            plans.put(plan.namePrefix(), plan);
        } else {
            throw new IllegalArgumentException(MAX_PLANS + " failures are planned already");
        }
    }

    Outcome next(Resource vm, Resource nic, Call call) {
        Optional<Failure> failure = Failure.wantedBy(call).or(() -> inSurroundings(vm, nic));
        if (failure.isPresent()) {
            return new Outcome(failure.get(), false);
        }
        Optional<AzureAct.FailBuilds> planned = plans.oldestFirst()
                .filter(plan -> vm.name().startsWith(plan.namePrefix()))
                .findFirst();
        planned.ifPresent(plan -> plan(new AzureAct.FailBuilds(
                plan.namePrefix(), plan.times() - 1, plan.code(), plan.message(), plan.comesUp())));
        return planned.map(plan -> new Outcome(new Failure(plan.code(), plan.message()), plan.comesUp()))
                .orElse(new Outcome(null, true));
    }

    private Optional<Failure> inSurroundings(Resource vm, Resource nic) {
        if (!vm.note(Admission.LACKS_PLAN).isEmpty()) {
            return Optional.of(new Failure(
                    "VMMarketplaceInvalidInput",
                    "Creating a virtual machine from Marketplace image requires Plan information in the request."));
        }
        return allocation(vm)
                .or(() -> Optional.of(Failure.RETRYABLE)
                        .filter(any -> networks.isBusy(nic.text(Nics.IP + "/subnet/id"))));
    }

    /** Why no host takes the VM, when it is created or started. */
    Optional<Failure> allocation(Resource vm) {
        String zone = vm.text("/zones/0");
        if (!settings.get(AzureSettings.FULL_ZONES).contains(zone)
                && !settings.get(AzureSettings.FULL_SIZES).contains(Size.of(vm).name())) {
            return Optional.empty();
        }
        String message = "Allocation failed. We do not have sufficient capacity for the requested VM size in this ";
        return Optional.of(
                zone.isEmpty()
                        ? new Failure("AllocationFailed", message + "region.")
                        : new Failure("ZonalAllocationFailed", message + "zone."));
    }
}
