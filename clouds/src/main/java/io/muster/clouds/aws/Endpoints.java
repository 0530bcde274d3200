package io.muster.clouds.aws;

import io.muster.clouds.common.calls.Url;
import java.net.URI;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.ec2.endpoints.Ec2EndpointProvider;
import software.amazon.awssdk.services.ssm.endpoints.SsmEndpointProvider;
import software.amazon.awssdk.services.sts.endpoints.StsEndpointProvider;

/** Where an account's services are. An address that is null is the region's own. */
public record Endpoints(
        String region,
        @Nullable Url ec2,
        @Nullable Url sts,
        @Nullable Url ssm,
        @Nullable Url quotas,
        boolean fips,
        boolean dualStack) {
    /** AWS's own addresses, such as those of a VPC endpoint or for FIPS, serve one service. An emulator's serves all. */
    private static final Pattern OF_AWS =
            Pattern.compile("(?i)https://[^/]*\\.(amazonaws\\.com|amazonaws\\.com\\.cn|api\\.aws)(:443)?");

    /** The address that attempts are tied to. FIPS and dual stack lead to the same instances, and so do not count. */
    URI namingEc2() {
        return ec2 != null
                ? URI.create(ec2.toString())
                : Ec2EndpointProvider.defaultProvider()
                        .resolveEndpoint(in -> in.region(Region.of(region)))
                        .join()
                        .endpointUrl()
                        .toUri();
    }

    URI ofEc2() {
        return ec2 != null
                ? URI.create(ec2.toString())
                : Ec2EndpointProvider.defaultProvider()
                        .resolveEndpoint(
                                in -> in.region(Region.of(region)).useFips(fips).useDualStack(dualStack))
                        .join()
                        .endpointUrl()
                        .toUri();
    }

    URI ofSts() {
        return givenOrShared(sts)
                .orElseGet(() -> StsEndpointProvider.defaultProvider()
                        .resolveEndpoint(in -> in.region(Region.of(region))
                                .useFips(wantsFips())
                                .useDualStack(dualStack))
                        .join()
                        .endpointUrl()
                        .toUri());
    }

    URI ofSsm() {
        return givenOrShared(ssm).orElseGet(this::regionalSsm);
    }

    /** AWS names its address as it does that of Systems Manager, in every partition. */
    Url ofQuotas() {
        return Url.parse(givenOrShared(quotas)
                        .map(URI::toString)
                        .orElseGet(() -> regionalSsm().toString().replace("://ssm", "://servicequotas")))
                .orElseThrow();
    }

    private URI regionalSsm() {
        return SsmEndpointProvider.defaultProvider()
                .resolveEndpoint(
                        in -> in.region(Region.of(region)).useFips(wantsFips()).useDualStack(dualStack))
                .join()
                .endpointUrl()
                .toUri();
    }

    /** Empty for AWS's own. That is one address for a whole partition, and only the SDK knows which region signs for it. */
    Optional<URI> ofIam() {
        return givenOrShared(null);
    }

    boolean wantsFips() {
        return fips
                || (ec2 != null
                        && OF_AWS.matcher(ec2.toString()).matches()
                        && ec2.toString().contains("-fips."));
    }

    private Optional<URI> givenOrShared(@Nullable Url given) {
        return Optional.ofNullable(given)
                .or(() -> Optional.ofNullable(ec2)
                        .filter(url -> !OF_AWS.matcher(url.toString()).matches()))
                .map(url -> URI.create(url.toString()));
    }
}
