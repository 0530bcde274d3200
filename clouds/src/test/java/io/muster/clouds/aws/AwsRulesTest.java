package io.muster.clouds.aws;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Diagnosis;
import io.muster.core.diagnosis.Limit;
import io.muster.core.diagnosis.Operation;
import io.muster.core.diagnosis.Rulebook;
import io.muster.core.spec.CloudKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AwsRulesTest {
    private static final Rulebook RULES = new Rulebook();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            QUOTA       |     | Server.InternalError | Client.VolumeLimitExceeded: Volume limit exceeded
            QUOTA       |     | Client.VolumeLimitExceeded | Terminated
            QUOTA       | 400 | MaxSpotInstanceCountExceeded | Max spot instance count exceeded
            QUOTA       | 400 | AddressLimitExceeded | The maximum number of addresses has been reached.
            QUOTA       |     |  | Your quota allows for 0 more running instance(s).
            THROTTLED   | 503 | RequestLimitExceeded | Request limit exceeded.
            THROTTLED   |     | Client.RequestLimitExceeded | Later
            THROTTLED   | 400 | Throttling | Rate exceeded
            CAPACITY    | 500 | InsufficientInstanceCapacity | We currently do not have sufficient m5.large capacity in the Availability Zone you requested (us-east-1a).
            CAPACITY    | 500 | InsufficientVolumeCapacity | None
            CAPACITY    |     | Server.InternalError | Server.InsufficientInstanceCapacity: Insufficient capacity.
            CAPACITY    |     | Server.SpotInstanceTermination | Server.SpotInstanceTermination: Spot instance termination
            CAPACITY    | 400 | Unsupported | Your requested instance type (t3.micro) is not supported in your requested Availability Zone (us-east-1e).
            CAPACITY    | 400 | InsufficientFreeAddressesInSubnet | Full
            CAPACITY    | 400 | InvalidInput | No default subnet for availability zone: 'us-east-1c'.
            CREDENTIALS | 401 | AuthFailure | AWS was not able to validate the provided access credentials
            CREDENTIALS | 403 | InvalidClientTokenId | The security token included in the request is invalid.
            CREDENTIALS | 400 | RequestExpired | Request has expired.
            CREDENTIALS | 400 | Blocked | Contact support
            PERMISSION  | 400 | AuthFailure | Not authorized for images: [ami-0123abcd]
            PERMISSION  | 403 | UnauthorizedOperation | You are not authorized to perform this operation.
            PERMISSION  | 401 | OptInRequired | In order to use this AWS Marketplace product you need to accept terms and subscribe.
            PERMISSION  | 400 | PendingVerification | Wait
            PERMISSION  |     | Client.InternalError | Client.InternalError: Client error on launch
            PERMISSION  | 400 | OperationNotPermitted | The instance 'i-0123abcd' may not be terminated.
            CONFLICT    | 400 | IncorrectInstanceState | Not now
            CONFLICT    | 400 | InvalidParameterValue | Network interface 'eni-0123abcd' is currently in use.
            MISSING     | 400 | InvalidAMIID.NotFound | The image id '[ami-0123abcd]' does not exist
            MISSING     | 400 | InvalidAMIID.Unavailable | Deregistered
            MISSING     | 400 | InvalidParameterValue | Value (web) for parameter iamInstanceProfile.name is invalid. Invalid IAM Instance Profile name
            MISSING     |     | Server.InternalError | Client.InvalidSnapshot.NotFound: gone
            INVALID     | 400 | TagLimitExceeded | Too many tags
            QUOTA       | 400 | SecurityGroupsPerInterfaceLimitExceeded | Too many groups
            INVALID     | 400 | InvalidBlockDeviceMapping | Volume of size 4GB is smaller than snapshot 'snap-0123abcd', expect size >= 8GB
            INVALID     | 400 | Unsupported | EBS-optimized instances are not supported for your requested configuration.
            INVALID     |     | InvalidAMIID.Malformed | Invalid id: "base"
            TRANSIENT   |     | Server.InternalError | Server.InternalError: Internal error on launch
            TRANSIENT   | 503 | Unavailable | Overloaded
            TRANSIENT   | 400 | IdempotentInstanceTerminated | The client token you have provided is associated with a terminated instance.
            TRANSIENT   |     |  | An internal error has occurred
            UNKNOWN     |     | Client.UserInitiatedShutdown | Client.UserInitiatedShutdown: User initiated shutdown
            QUOTA       | 400 | PrivateIpAddressLimitExceeded | Too many
            CAPACITY    | 400 | InvalidParameterValue | The subnet hasn't sufficient free addresses.
            CAPACITY    |     |  | The spot request ended as capacity-not-available
            TRANSIENT   | 400 | InvalidParameterValue | Profile web has no associated IAM Roles
            TRANSIENT   | 400 | InvalidParameterValue | The LaunchPlan instance type does not match.
            TRANSIENT   | 400 | InvalidIdentityToken | STS failed to retrieve verification key 7.
            PERMISSION  | 400 | AuthFailure | This account does not own the snapshot.
            PERMISSION  | 400 | PendingVerification | The account is pending a check.
            CREDENTIALS | 403 | InvalidClientTokenId | That key does not exist.
            INVALID     | 400 | OperationNotPermitted | An interface at device index 0 cannot be detached.
            INVALID     | 400 | InvalidVolume.ZoneMismatch | Elsewhere
            INVALID     | 400 | UnsupportedOperation | You can't stop the Spot Instance 'i-0123abcd'.
            PERMISSION  | 400 | OperationNotPermitted | The instance 'i-0123abcd' may not be stopped.
            CONFLICT    | 400 | IncorrectState | Cannot reboot instance i-0123abcd that is currently in stopped state.
            CONFLICT    | 400 | InvalidParameterValue | Attachment point /dev/sdf is already in use
            CONFLICT    |     |  | Volume vol-0123abcd is currently attached to i-0123abcd
            CONFLICT    |     |  | Volume vol-0123abcd cannot be modified in modification state OPTIMIZING
            CONFLICT    | 400 | VolumeModificationRateExceeded | Wait
            INVALID     | 400 | UnsupportedOperation | disableApiStop is not supported here.
            """)
    void anErrorIsJudgedByItsCauseAndNotByItsStatus(Category category, Integer status, String code, String message) {
        Diagnosis diagnosis = diagnose(status, code, message);

        assertThat(diagnosis.category()).isEqualTo(category);
        assertThat(diagnosis.rule()).startsWith("aws.");
    }

    @Test
    void aVcpuLimitGivesItsFigureAndLetsAnotherSizeTry() {
        Diagnosis diagnosis = diagnose(
                400,
                "VcpuLimitExceeded",
                "You have requested more vCPU capacity than your current vCPU limit of 32 allows");

        assertThat(diagnosis.limit()).isEqualTo(new Limit("vcpus", null, 32L));
        assertThat(diagnosis.anotherSizeMayHelp()).isTrue();
    }

    @Test
    void aStorageLimitNamesTheVolumeTypeOnlyIfTheErrorDoes() {
        Diagnosis refused = diagnose(
                400,
                "VolumeLimitExceeded",
                "You have exceeded your maximum gp3 storage limit of 50 TiB in this region.");
        Diagnosis terminated =
                diagnose(null, "Server.InternalError", "Client.VolumeLimitExceeded: Volume limit exceeded");

        assertThat(refused.limit()).isEqualTo(new Limit("gp3 storage", null, 50L));
        assertThat(terminated.limit()).isEqualTo(new Limit("storage", null, null));
        assertThat(terminated.anotherSizeMayHelp()).isFalse();
    }

    private static Diagnosis diagnose(Integer status, String code, String message) {
        return RULES.diagnose(new CloudKind("aws"), CloudError.of(Operation.CREATE, status, code, message));
    }
}
