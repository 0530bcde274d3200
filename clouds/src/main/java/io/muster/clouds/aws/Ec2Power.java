package io.muster.clouds.aws;

import io.muster.core.diagnosis.Operation;
import io.muster.core.spec.PowerAction;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.PowerControl;
import io.muster.provisioning.cloud.Sighting;
import java.util.Optional;
import java.util.regex.Pattern;

/** Stops, starts and reboots instances. */
record Ec2Power(Api api, Instances instances) implements PowerControl {
    /** The reasons that say why an instance was stopped, and not why a start failed. */
    private static final Pattern WHY_STOPPED = Pattern.compile(
            "(?s)(Client\\.(UserInitiated|InstanceInitiated)|Server\\.(ScheduledStop|SpotInstanceShutdown)).*");

    @Override
    public void send(Job job, PowerAction action, Sighting seen) {
        String id = seen.instance().id();
        switch (action) {
            case STOP ->
                api.send(
                        SdkCall.write(Operation.CONFIGURE, "StopInstances"),
                        (ec2, signed) -> ec2.stopInstances(
                                request -> request.overrideConfiguration(signed).instanceIds(id)));
            case START ->
                api.send(
                        SdkCall.write(Operation.CREATE, "StartInstances"),
                        (ec2, signed) -> ec2.startInstances(
                                request -> request.overrideConfiguration(signed).instanceIds(id)));
            case REBOOT ->
                api.send(
                        SdkCall.write(Operation.CONFIGURE, "RebootInstances"),
                        (ec2, signed) -> ec2.rebootInstances(
                                request -> request.overrideConfiguration(signed).instanceIds(id)));
        }
    }

    /** A read that lags behind a start still has the reason for the stop, which must not pass for the start's failure. */
    @Override
    public Optional<Sighting> read(Job job) {
        return instances
                .find(job)
                .map(seen -> seen.condition() == Sighting.Condition.STOPPED
                                && seen.fault() != null
                                && WHY_STOPPED.matcher(seen.fault().message()).matches()
                        ? new Sighting(
                                seen.token(), seen.instance(), seen.condition(), null, seen.volumes(), seen.addresses())
                        : seen);
    }
}
