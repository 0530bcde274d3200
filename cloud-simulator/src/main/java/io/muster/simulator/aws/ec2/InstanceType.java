package io.muster.simulator.aws.ec2;

import io.muster.simulator.aws.control.AwsSettings;
import io.muster.simulator.control.Setting;
import java.util.List;
import java.util.Optional;

/** An instance type, and the zones that offer it. */
record InstanceType(String name, int vcpus, int memoryMib, String architecture, List<String> zones) {
    static final String X86 = "x86_64";
    static final String ARM = "arm64";

    static final List<InstanceType> ALL = List.of(
            new InstanceType("t3.small", 2, 2048, X86, AwsSettings.ZONES),
            new InstanceType("t3.medium", 2, 4096, X86, AwsSettings.ZONES),
            new InstanceType("c5.large", 2, 4096, X86, AwsSettings.ZONES.subList(0, 2)),
            new InstanceType("m5.large", 2, 8192, X86, AwsSettings.ZONES),
            new InstanceType("m5.xlarge", 4, 16_384, X86, AwsSettings.ZONES),
            new InstanceType("t4g.small", 2, 2048, ARM, AwsSettings.ZONES),
            new InstanceType("g4dn.xlarge", 4, 16_384, X86, AwsSettings.ZONES.subList(0, 2)),
            new InstanceType("m4.large", 2, 8192, X86, AwsSettings.ZONES),
            new InstanceType("m5.metal", 96, 393_216, X86, AwsSettings.ZONES));

    static Optional<InstanceType> named(String name) {
        return ALL.stream().filter(type -> type.name().equals(name)).findFirst();
    }

    /** Such a type runs on Xen, and the others on Nitro. */
    boolean isPreviousGeneration() {
        return name.startsWith("m4.");
    }

    boolean isMetal() {
        return name.endsWith(".metal");
    }

    boolean hasGpu() {
        return name.startsWith("g");
    }

    /** The quota that its vCPUs count against. */
    Setting<Integer> quota(boolean spot) {
        if (hasGpu()) {
            return spot ? AwsSettings.SPOT_GPU_VCPUS : AwsSettings.GPU_VCPUS;
        }
        return spot ? AwsSettings.SPOT_VCPUS : AwsSettings.VCPUS;
    }
}
