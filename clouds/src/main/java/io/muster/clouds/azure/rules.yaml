# Entra ID, Resource Manager, Compute and Network. The first match wins. Codes such as OperationNotAllowed,
# InvalidParameter and Conflict cover many kinds of error, so rules on the message come before rules on the code.
# A quota's `resource` is Azure's own name for the usage, under which the adapter states a machine's demand.
rules:
  # Logging in. Entra ID gives 400 and 401 for its own faults too.
  - id: azure.login-throttled
    message: AADSTS(50196|90055)\b
    category: throttled
    reason: Entra ID is turning down repeated logins, whatever the credentials.
    advice: &slow-down Nothing to do. Muster slows the account down and tries again.
  - id: azure.login-unavailable
    message: AADSTS(40008|50000|50087|90006|90012|90024|90033|90036|90090|90091|1000104)\b|temporarily_unavailable
    category: transient
    reason: The fault is Entra ID's, and says nothing about the credentials.
    advice: &keep-trying Muster keeps trying. If it lasts, check Azure Service Health, and quote the request id to support.
  - id: azure.secret-expired
    message: AADSTS7000222\b
    category: credentials
    reason: The application's secret has passed its end date.
    advice: Add a new client secret and put it in the account's clientSecretFile. Its machines resume by themselves.
  - id: azure.secret-wrong
    message: AADSTS7000215\b|Invalid client secret
    category: credentials
    reason: Entra ID does not know this secret.
    advice: Put the secret's value, and not its id, in the account's clientSecretFile. Its machines resume by themselves.
  - id: azure.assertion-refused
    message: AADSTS(50027|7002[1-5]|70002[1-7]|70021[1-3])\b
    category: credentials
    reason: The certificate or federated token is unknown to the application, or out of date.
    advice: Check the application's certificates and federated credentials, and the provisioner's clock.
  - id: azure.login-refused
    message: AADSTS\d+|Identity not found|No managed identity|Multiple user assigned identities exist
    category: credentials
    reason: Entra ID will not give this application a token.
    advice: &check-identity Check the account's tenant, clientId and credentials. Its machines resume by themselves once they work.
  - id: azure.login-fault-code
    code: temporarily_unavailable|server_error
    category: transient
    reason: The fault is Entra ID's.
    advice: *keep-trying
  - id: azure.identity-refused
    code: invalid_(client|grant|scope|resource|tenant|request)|unauthorized_client|interaction_required|AADSTS\d+|(Expired|Invalid)AuthenticationToken\w*|AuthenticationFailed\w*|InvalidAuthenticationInfo
    category: credentials
    reason: The identity or its token was not accepted.
    advice: *check-identity
  - id: azure.token-refused
    message: (Expired|Invalid)AuthenticationToken|access token (expiry|is invalid|is from the wrong issuer|has been obtained (for|from) wrong)|'Authorization' header is (missing|not present)
    category: credentials
    reason: Resource Manager did not accept the token.
    advice: *check-identity
  - id: azure.subscription-unusable
    code: (ReadOnly)?DisabledSubscription|SubscriptionNotFound|InvalidSubscriptionId|Subscription(Is)?Disabled
    category: credentials
    reason: Nothing can be made in this subscription by this identity.
    advice: &check-subscription Check the account's subscription, that it is enabled, and that the identity has a role in it.
  - id: azure.subscription-disabled
    message: subscription .{0,60}is disabled and therefore marked as read only
    category: credentials
    reason: Nothing can be made in this subscription.
    advice: *check-subscription

  # Busy resources. Network answers 429 for a lock, which is no rate limit.
  - id: azure.locked-by-operation
    code: RetryableErrorDueToAnotherOperation|ReferencedResourceNotProvisioned|AnotherOperationInProgress|OperationPreempted|Canceled\w*|ConflictingConcurrentWriteNotAllowed|ConcurrentRequestConflict|DeploymentActive\w*|AttachDiskWhileBeingDetached|ResourceUpdateBlockedOnPlatformUpdate|DiskImageNotReady|ResourceGroupBeingDeleted|PreconditionFailed|MoveResourcesHavePendingOperations
    category: conflict
    reason: Another operation has the resource, or one that it depends on.
    advice: &wait-for-other Muster tries again when the other operation has had time to end.
  - id: azure.operation-in-progress
    message: "another operation .{0,60}in progress|is not in Succeeded state|is in (Updating|Deleting|deprovisioning) state|marked for deletion\
      |ongoing (operation|platform update)|preempted by a more recent|superseded by|is being (deleted|updated|modified)\
      |currently being (detached|provisioned)|until Image has been successfully created|being converted to managed disks\
      |conflict with a concurrent request|execution is in progress|pending delete operation|has an active lease"
    category: conflict
    reason: Another operation has the resource, or one that it depends on.
    advice: *wait-for-other
  - id: azure.retryable
    code: RetryableError
    category: transient
    reason: Azure says so. It is often a subnet or load balancer that is being updated.
    advice: &retry-in-place Nothing to do. Muster keeps the VM if it came up after all, and otherwise retries it in place.
  - id: azure.retryable-message
    message: A retr[iy]able error (has )?occurr?ed
    category: transient
    reason: Azure says so.
    advice: *retry-in-place

  # Rates. Compute gives them the same code as a quota.
  - id: azure.throttled
    code: \w*Throttl\w*|TooMany\w*Requests\w*|RateLimit\w*
    category: throttled
    reason: Too many requests.
    advice: *slow-down
  - id: azure.throttled-message
    message: too many (\w+ )?requests|Number of .{0,40}requests for .{0,200}exceeded|(is|are|being|was) throttled|allowedRequestCount|call rate limit
    category: throttled
    reason: Too many requests.
    advice: *slow-down

  # Quotas.
  - id: azure.limit-of-one-vm
    message: maximum number of (data disks|network interfaces)|number of network interfaces for virtual machine .{0,200}exceeds|too many tags|number of tags .{0,40}exceed|maximum length of
    category: invalid
    reason: The limit is on one VM, so no amount of waiting frees it.
    advice: Ask for less, or for a size that takes more, and apply the fleet file.
  - id: azure.quota-regional-cores
    message: 'exceeding (approved Total Regional Cores quota|quota limits? of Cores?)(.*?(Current Limit|Maximum allowed): (?P<max>\d+), Current (Usage|in use): (?P<used>\d+))?'
    resource: cores
    category: quota
    anotherSizeMayHelp: true
    reason: The subscription is out of vCPUs in this location, of which a smaller size needs fewer.
    advice: &raise-cores Request a higher vCPU quota or delete VMs. The machine resumes by itself once there is room.
  - id: azure.quota-family-cores
    message: 'exceeding (approved|quota limits? of) (?P<resource>\w[\w ]{0,60}Family|LowPriorityCores)(.*?(Current Limit|Maximum allowed): (?P<max>\d+), Current (Usage|in use): (?P<used>\d+))?'
    category: quota
    anotherSizeMayHelp: true
    reason: Each family of sizes has a quota of its own.
    advice: *raise-cores
  - id: azure.quota-named
    message: 'exceeding approved (?P<resource>\w+) quota(.*?Current Limit: (?P<max>\d+), Current Usage: (?P<used>\d+))?'
    category: quota
    reason: The subscription is at a quota.
    advice: &raise-any Request more of the quota that the message names, or free some of it. The machine resumes by itself.
  - id: azure.quota-public-ips
    message: (Cannot create more than|cannot have more than) (?P<max>\d+) [\w ]{0,30}public IP
    resource: PublicIPAddresses
    category: quota
    reason: The subscription has all the public addresses that it may in this location.
    advice: &raise-addresses Request a higher public IP address quota or delete unused ones. The machine resumes by itself.
  - id: azure.quota-public-ips-code
    code: \w*PublicIPCountLimitReached
    resource: PublicIPAddresses
    category: quota
    reason: The subscription has all the public addresses that it may in this location.
    advice: *raise-addresses
  - id: azure.quota
    catchAll: true
    code: \w*Quota(Exceeded|Reached)\w*|\w*CountLimit(Reached|Exceeded)\w*|\w+LimitReached
    category: quota
    reason: The subscription or resource group is at a limit.
    advice: *raise-any
  - id: azure.quota-message
    message: "exceed(s|ed|ing)? .{0,80}quota|quota .{0,40}(exceeded|reached)|request for Quota increase|Cannot create more than \\d+\
      |Cannot create more that \\d+|policy limit for resource type"
    category: quota
    reason: The subscription or resource group is at a limit.
    advice: *raise-any

  # Capacity.
  - id: azure.image-replicating
    message: gallery image .{0,400}is not available in .{0,40}region|not (been )?replicated to
    category: missing
    settlesWithin: 10m
    reason: A new gallery version is unknown in a region until it has been copied there. Azure gives no time, since it goes by size; ten minutes is Muster's allowance.
    advice: Check that the image version lists this location among its target regions, then retry.
  - id: azure.no-capacity
    code: \w*AllocationFailed|Overconstrained\w*AllocationRequest|SkuNotAvailable|ZonalSkuNotAvailable|\w*InsufficientCapacity\w*
    category: capacity
    reason: Azure has none of this size for this subscription in this place now.
    advice: &widen List more zones or sizes. Muster tries each, and then waits for room.
  - id: azure.no-capacity-message
    message: "Allocation failed|not have sufficient capacity|Capacity Restrictions|(is )?(currently not|not currently) available in\
      |not (be )?available in the (cluster|existing allocation unit)|cannot be allocated, because the condition is too restrictive\
      |lower than the current spot price"
    category: capacity
    reason: Azure has none of this size for this subscription in this place now.
    advice: *widen
  - id: azure.subnet-full
    code: SubnetIsFull|InsufficientSubnetSize|NoAvailableAddress\w*
    category: capacity
    reason: The subnet is full, and another may not be.
    advice: &more-addresses Free addresses in the subnet, or list another under `network`.
  - id: azure.subnet-full-message
    message: does not have enough capacity for \d+ IP address
    category: capacity
    reason: The subnet is full, and another may not be.
    advice: *more-addresses

  # Permissions.
  - id: azure.role-missing
    code: (Linked)?AuthorizationFailed|DenyAssignmentAuthorizationFailed|\w*NotAuthorized\w*|Forbidden|InsufficientPermissions
    category: permission
    reason: The identity is known, and its roles do not allow this.
    advice: &grant Give the identity the action that the message names, on that scope. The machine resumes by itself.
  - id: azure.role-missing-message
    message: does not have (authorization|permission) to perform|because of the deny assignment|subscription is not authorized
    category: permission
    reason: The identity is known, and its roles do not allow this.
    advice: *grant
  - id: azure.policy
    code: RequestDisallowedBy\w+|PolicyViolation|RegionDoesNotAllowProvisioning|LocationIsOfferRestricted
    category: permission
    reason: A policy forbids it, and can be changed.
    advice: &meet-policy Change the fleet file to meet the policy that the message names, or have the machine exempted.
  - id: azure.policy-message
    message: disallowed by (policy|Azure)
    category: permission
    reason: A policy forbids it, and can be changed.
    advice: *meet-policy
  - id: azure.key-vault-closed
    code: KeyVault(AccessForbidden|KeyNotEnabled|KeyExpired)\w*
    category: permission
    reason: The disk encryption set may not use its key, or the key is off. The login is good.
    advice: Enable the key and let the disk encryption set use it. The machine resumes by itself.
  - id: azure.locked
    code: ScopeLocked
    category: permission
    reason: Somebody has put a lock on the resource or its group, which will not pass by itself.
    advice: &unlock Remove the lock that the message names. The machine resumes by itself.
  - id: azure.locked-message
    message: scope\(s\) are locked
    category: permission
    reason: Somebody has put a lock on the resource or its group, which will not pass by itself.
    advice: *unlock
  - id: azure.not-registered
    code: Missing(SubscriptionRegistration|RegistrationFor\w+)|SubscriptionNotRegistered\w*|InvalidSubscriptionRegistrationState
    category: permission
    reason: The subscription has not been given the provider or feature.
    advice: &register Register the provider or feature that the message names. The machine resumes by itself.
  - id: azure.not-registered-message
    message: is not registered (to use namespace|for feature|with)|feature is not enabled for this subscription
    category: permission
    reason: The subscription has not been given the provider or feature.
    advice: *register
  - id: azure.terms
    unless: removed from the marketplace
    message: "not accepted the legal terms|Legal terms have not been accepted|Marketplace ?purchase ?eligibility|failed validation to purchase\
      |does not make available Offer|Offer with PublisherId|cannot be purchased"
    category: permission
    reason: The subscription may not use this Marketplace image yet.
    advice: &accept-terms Accept the image's terms with `az vm image terms accept`. The machine resumes by itself.
  - id: azure.terms-code
    code: MarketplacePurchaseEligibilityFailed|ResourcePurchaseValidationFailed
    category: permission
    reason: The subscription may not use this Marketplace image yet.
    advice: *accept-terms

  # Resources that are in use. Network answers 400, yet the same request passes later.
  - id: azure.in-use
    code: NicReservedForAnotherVm|\w*InUse\w*|\w*CannotBeDeleted|AcquireDiskLeaseFailed|ContainerAlreadyOnLease|PrivateIPAddressIsAllocated
    category: conflict
    reason: Something else holds the resource for now.
    advice: &release Muster keeps trying. If it lasts, detach what the message names.
  - id: azure.in-use-message
    message: "reserved for another Virtual Machine|is used by existing resource|is (already )?in use by|still allocated to resource\
      |is (being )?attached to VM|already owned by VM|Only CreateOption.Attach is supported|ensure that it does not contain"
    category: conflict
    reason: Something else holds the resource for now.
    advice: *release
  - id: azure.wrong-power-state
    message: "since the VM is (either |not )?(deallocated|running)|when the VM is (not running|deallocated)|requires the VM to be running\
      |retry after VM is deallocated|in failed state|(VM|Virtual Machine) (\\S+ )?(is not|to be) generalized|must be deallocated\
      |VM is (running|stopped)|while it is attached to running VM"
    category: conflict
    reason: The VM is in the wrong state for this.
    advice: Bring the VM to the state that the message asks for. Muster keeps trying.

  # Faults of the platform and the guest.
  - id: azure.never-allowed
    message: vice-versa is not allowed|since the VM is generalized|only at the time of|cannot have blob based
    category: invalid
    reason: The status is 409, but what is refused goes by how the VM was made, which does not change.
    advice: Correct the fleet file as Azure's message says, and apply it.
  - id: azure.disk-in-another-zone
    message: cannot be attached to the VM because it is not in (the same )?zone
    category: invalid
    reason: A disk stays in the zone that it was made in.
    advice: Let the machine have the disk's zone, and replace it.
  - id: azure.image-not-prepared
    message: guest OS has not been properly prepared|Windows is undeployable|Username specified for the VM is invalid
    category: invalid
    reason: Every VM from this image and spec would fail alike.
    advice: Generalize the image, or correct what the message names, and apply the fleet file.
  - id: azure.timed-out
    code: (OSProvisioning|VMStart|VMRedeployment|Operation)TimedOut|VMExtensionProvisioningTimeout|VMAgentStatusCommunicationError
    category: transient
    reason: Azure stopped waiting, and the VM may still come up.
    advice: &may-come-up Muster keeps the VM if it comes up, and otherwise builds it again. If it repeats, check the image.
  - id: azure.timed-out-message
    message: (did not|didn't) (finish|start) in the allotted time
    category: transient
    reason: Azure stopped waiting, and the VM may still come up.
    advice: *may-come-up
  - id: azure.guest-failed
    code: OSProvisioningClientError|VMExtensionProvisioningError|VMExtensionHandlerNonTransientError
    category: unknown
    reason: The guest failed, which may be the image's fault or one bad boot.
    advice: Read the guest's message. Check that the image is generalized and that the subnet lets it reach Azure.
  - id: azure.platform-fault
    catchAll: true
    code: \w*Internal\w*Error|ServiceUnavailable|Server(Timeout|Busy)|(Bad)?Gateway\w*|RequestTimeout|ResourceReadFailed|MultipleErrorsOccurred|StorageFailure\S*|StorageAccountTooBusy|Disk(Preparation|Processing)Error|VMRedeploymentFailed
    category: transient
    reason: The fault is Azure's.
    advice: *keep-trying
  - id: azure.platform-fault-message
    catchAll: true
    message: internal (execution |disk management |server )?error|unexpected error occurr?ed|gateway did not receive a response|goal seeking tasks failed|Unknown network allocation error|(retry|try again) later
    category: transient
    reason: The fault is Azure's.
    advice: *keep-trying

  # What does not exist.
  - id: azure.not-served-here
    code: NoRegisteredProviderFound|LocationNotAvailableForResource\w+
    category: invalid
    reason: The message says "not found" of an API version or resource type, which this location does not have.
    advice: Check the account's location against those that the message lists.
  - id: azure.identity-not-visible
    code: PrincipalNotFound|FailedIdentityOperation
    message: not exist|not ?found
    category: missing
    settlesWithin: 10m
    reason: A new identity has to replicate through Entra ID. Azure's pages on role assignments allow ten minutes for a change to take effect.
    advice: Check the identity's id in the fleet file, then apply or retry.
  - id: azure.group-missing
    code: ResourceGroupNotFound
    category: missing
    settlesWithin: 2m
    reason: Muster makes no resource groups. A new one replicates between Resource Manager's regions, for which Azure gives no time; two minutes is Muster's allowance.
    advice: Create the resource group, or correct the account's resourceGroup, and retry.
  - id: azure.image-missing
    code: \w*Image\w*NotFound|ImageVersionDeprecated
    category: missing
    reason: The image is not there, or not in this location.
    advice: Correct `image` in the fleet file and apply it. `az vm image list --all` shows what a location has.
  - id: azure.reference-not-visible
    code: InvalidResourceReference|(Parent)?ResourceNotFound
    category: missing
    settlesWithin: 2m
    reason: A new resource replicates between Resource Manager's regions, for which Azure gives no time; two minutes is Muster's allowance.
    advice: Correct the name in the fleet file and apply it, or create what is missing and retry.
  - id: azure.missing
    code: \w*NotFound
    category: missing
    reason: Something that the request named does not exist.
    advice: &correct-name Correct the name in the fleet file and apply it, or create what is missing and retry.
  - id: azure.missing-message
    message: (was|is) not found|(cannot|could not|can not) be found|platform image .{0,200}is not available|does not exist
    weak: true
    category: missing
    reason: Something that the request named does not exist.
    advice: *correct-name

  # What can never work. A bare OperationNotAllowed or Conflict is left to the status, since it may well pass.
  - id: azure.invalid
    catchAll: true
    code: "Invalid\\w+|LinkedInvalidPropertyId|BadRequest|PropertyChangeNotAllowed|\\w*NotSupported\\w*|Unsupported\\w*|\\w+Invalid(Input)?\
      |\\w+TooLong|\\w+Mismatch|LocationRequired|MissingApiVersionParameter|ReservedResourceName|PrivateIPAddress(InReservedRange|NotInSubnet)\
      |SubnetsNotInSameVnet|DifferentSku\\w+|\\w+DoesNotMatch\\w*|Incorrect\\w+Type|\\w+ImproperlyFormatted|\\w+CannotBeSet|Mismatching\\w+\
      |\\w*JobSizeExceeded|\\w+NotRecognized"
    category: invalid
    reason: Azure says that the request itself is wrong.
    advice: &correct-spec Correct the fleet file as Azure's message says, and apply it.
  - id: azure.invalid-message
    catchAll: true
    message: smaller than the size|Changing property .{0,80}is not allowed|is not supported|cannot boot Hypervisor Generation|is not (a )?valid|is invalid|specified is not allowed|supplied password must be|cannot be more than \d+ characters|requires Plan information
    status: 200|400|409
    category: invalid
    reason: Azure says that the request itself is wrong.
    advice: *correct-spec

# What shows that a pasted error is this cloud's.
signs:
  - 'azure|\bMicrosoft\.\w|AADSTS|/subscriptions/|resource ?group|aka\.ms|autorest'
  - '\bStandard_[A-Z]+\d|\b(compute|network)\.\w+Client#|Code="\w+" Message=|exceeding approved'

# The sentences in which the adapter reports Muster's own findings.
ownWords:
  NOT_READY: 'Image \S+ is still being made'
  NOT_OURS: 'lacks the tag muster-token'
  IN_THE_WAY: 'Kept volume \S+ would be deleted with the VM'
  UNEXPECTED_STATE: 'and Azure gives no reason'
  ACCOUNT_UNUSABLE: 'certificate''s key cannot sign'
  NOT_OFFERED: 'Standard_\w+ is not offered in '
  UNSUPPORTED:
    - 'Standard_\w+ (cannot|takes) '
    - 'has no serial log, since its boot diagnostics are off'
    - 'Image \S+ (is specialized|is generalized|needs a confidential VM|(needs|cannot have) Trusted Launch)'
  NOT_FOUND:
    - 'Azure has no [A-Za-z ]+ /'
    - 'and `azure\.os` is'
