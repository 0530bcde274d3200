package io.muster.clouds.azure;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Diagnosis;
import io.muster.core.diagnosis.Limit;
import io.muster.core.diagnosis.Operation;
import io.muster.core.diagnosis.Rulebook;
import io.muster.core.spec.CloudKind;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AzureRulesTest {
    private static final Rulebook RULES = new Rulebook();

    private static Diagnosis diagnose(Integer status, String code, String message) {
        return RULES.diagnose(new CloudKind("azure"), CloudError.of(Operation.CREATE, status, code, message));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            TRANSIENT | 429 | RetryableError | A retryable error occurred.
            TRANSIENT | | | A retryable error occured.
            TRANSIENT | 200 | OSProvisioningTimedOut | OS Provisioning for VM 'a' did not finish in the allotted time.
            TRANSIENT | | NetworkingInternalOperationError | Unknown network allocation error.
            TRANSIENT | 400 | invalid_request | AADSTS90033: A transient error has occurred.
            THROTTLED | 429 | OperationNotAllowed | The server rejected the request because too many requests have been received.
            THROTTLED | 400 | invalid_grant | AADSTS50196: The server terminated an operation because it encountered a loop.
            CONFLICT | 429 | RetryableErrorDueToAnotherOperation | Operation PutSubnetOperation is updating resource s.
            CONFLICT | 400 | NicReservedForAnotherVm | Nic(s) in request is reserved for another Virtual Machine for 180 seconds.
            CONFLICT | 400 | ReferencedResourceNotProvisioned | Cannot proceed with operation.
            CONFLICT | 409 | OperationNotAllowed | Operation 'start' is not allowed on VM 'a' since the VM is marked for deletion.
            CONFLICT | 400 | InUseSubnetCannotBeDeleted | Subnet s is in use by n.
            CAPACITY | 200 | ZonalAllocationFailed | Allocation failed.
            CAPACITY | 409 | AllocationFailed | The VM allocation failed due to an internal error. Please retry later.
            CAPACITY | 400 | InvalidParameter | The requested VM size X is currently not available in location 'y'.
            CAPACITY | 400 | SubnetIsFull | Subnet s is full.
            QUOTA | 400 | InvalidTemplateDeployment | Operation results in exceeding quota limits of Core.
            QUOTA | 400 | IPv4StandardSkuPublicIpCountLimitReached | No more.
            CREDENTIALS | 400 | unauthorized_client | AADSTS700016: Application with identifier 'a' was not found.
            CREDENTIALS | | ExpiredAuthenticationToken | The access token has expired.
            CREDENTIALS | 409 | ReadOnlyDisabledSubscription | The subscription is disabled.
            PERMISSION | 403 | AuthorizationFailed | The client 'a' may not, or the scope is invalid. Please refresh your credentials.
            PERMISSION | 400 | RequestDisallowedByPolicy | Resource 'a' was disallowed by policy.
            PERMISSION | 409 | ScopeLocked | The scope 'a' cannot perform delete operation.
            PERMISSION | 409 | MissingSubscriptionRegistration | The subscription is not registered to use namespace 'Microsoft.Compute'.
            MISSING | 400 | InvalidResourceReference | Resource s referenced by resource n was not found.
            MISSING | 404 | PlatformImageNotFound | The platform image 'a:b:c:d' is not available.
            INVALID | 409 | OperationNotAllowed | The maximum number of data disks allowed to be attached to a VM of this size is 4.
            INVALID | 409 | OperationNotAllowed | Disk with size 8GB, which is smaller than the size 30GB of corresponding disk in Image, is not allowed.
            INVALID | 409 | PropertyChangeNotAllowed | Changing property 'zones' is not allowed.
            INVALID | 400 | InvalidParameter | The Admin password specified is not allowed.
            INVALID | 409 | OperationNotAllowed | It cannot start since the VM is generalized.
            CAPACITY | 409 | OperationNotAllowed | Your price is lower than the current spot price.
            CAPACITY | 400 | InvalidAvailabilityZone | Zone 4 is not supported. The supported zones are 1 and 2.
            QUOTA | 400 | BadRequest | The policy limit for resource type 'disks' is used up.
            CONFLICT | 409 | Conflict | A script's execution is in progress.
            CONFLICT | 400 | InvalidParameter | LUN 3 is already taken.
            PERMISSION | 400 | BadRequest | This plan cannot be purchased here.
            PERMISSION | 400 | KeyVaultAccessForbidden | No.
            TRANSIENT | | StorageAccountTooBusy | Later.
            CONFLICT | 409 | OperationNotAllowed | The operation requires the VM to be running (or set to run).
            CONFLICT | 409 | OperationNotAllowed | Operation 'start' is not allowed on VM 'a' since another operation is in progress.
            CONFLICT | 409 | OperationNotAllowed | Cannot resize disk d while it is attached to running VM a.
            CONFLICT | 409 | OperationNotAllowed | Cannot attach the disk 'd', which is already owned by VM 'a'.
            CONFLICT | 412 | PreconditionFailed | Precondition failed.
            INVALID | 400 | BadRequest | Disk d cannot be attached to the VM because it is not in zone '2'.
            INVALID | 409 | OperationNotAllowed | Operation 'deallocate' is not supported for VMs using an ephemeral OS disk.
            QUOTA | 409 | OperationNotAllowed | It results in exceeding approved PremiumDiskCount quota.
            """)
    void anErrorIsJudgedByItsKindAndNotItsStatus(Category category, Integer status, String code, String message) {
        assertThat(diagnose(status, code, message).category()).isEqualTo(category);
    }

    @ParameterizedTest
    @CsvSource({"Total Regional Cores, cores", "standardDSv5Family Cores, standardDSv5Family"})
    void aCoreQuotaIsNamedAsInAzuresUsagesWithItsFigures(String named, String resource) {
        Diagnosis diagnosis = diagnose(
                409,
                "OperationNotAllowed",
                "Operation could not be completed as it results in exceeding approved " + named
                        + " quota. Additional details - Location: westus2, Current Limit: 10, Current Usage: 8, Additional Required: 4");

        assertThat(diagnosis.limit()).isEqualTo(new Limit(resource, 8L, 10L));
        assertThat(diagnosis.anotherSizeMayHelp()).isTrue();
    }

    @Test
    void theInnermostCauseDecides() {
        List<CloudError.Detail> details = List.of(new CloudError.Detail("SkuNotAvailable", "Not here."));
        CloudError wrapped = new CloudError(
                Operation.CREATE, 400, "InvalidTemplateDeployment", "See inner errors.", details, null, null);

        assertThat(RULES.diagnose(new CloudKind("azure"), wrapped).category()).isEqualTo(Category.CAPACITY);
    }
}
