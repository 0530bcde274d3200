# EC2 and STS. The first match wins.
#
# Rules on the message come first: EC2 uses a few codes for many causes, and a state reason's code can disagree with its
# message, which is then right. A code may have the prefix `Client.` or `Server.`, as in state reasons and CloudTrail.
# A quota's `resource` is the name, or the last word of the name, under which the adapter states a machine's demand.
rules:
  # Quotas, by their words.
  - id: aws.quota-storage-of-type
    message: 'exceeded your maximum (?P<resource>\w+ storage) limit( of (?P<max>\d+))?'
    category: quota
    reason: The region's volumes of this type are at their total size.
    advice: &raise-storage Raise the EBS storage quota in Service Quotas, or delete unused volumes. The machine resumes by itself.
  - &storage
    id: aws.quota-storage-said
    message: \bVolumeLimitExceeded|Volume limit exceeded
    resource: storage
    category: quota
    reason: EC2 can accept a launch whose volumes do not fit, and then terminates it, often under the code Server.InternalError.
    advice: *raise-storage
  - &vcpus
    id: aws.quota-vcpus-said
    message: 'current vCPU limit( of (?P<max>\d+))?|Max spot instance count exceeded'
    resource: vcpus
    category: quota
    anotherSizeMayHelp: true
    reason: Each family of instance types has a vCPU quota, and another for spot.
    advice: Raise the family's vCPU quota in Service Quotas, list another size, or terminate instances. The machine resumes by itself.
  - &instances
    id: aws.quota-instances-said
    message: 'than your current instance limit( of (?P<max>\d+))?|quota allows for \d+ more running instance'
    resource: instances
    category: quota
    anotherSizeMayHelp: true
    reason: The older limit counts the instances of a type.
    advice: Raise the instance quota in Service Quotas, or terminate instances. The machine resumes by itself.

  # Capacity and rate, by their words.
  - &capacity
    id: aws.no-capacity-said
    message: "Insufficient\\w*Capacity|do not have sufficient .{0,60}capacity|insufficient capacity|no Spot capacity|not enough capacity\
      |lower than the minimum required Spot|host with a matching configuration|capacity-(not-available|oversubscribed)|price-too-low\
      |Capacity Reservation .{0,60}(sufficient|enough)"
    category: capacity
    reason: The zone has none of this kind free. The status is 500, but the refusal is definite.
    advice: List another zone, subnet or size, or wait. The machine resumes by itself once there is capacity.
  - &spot-reclaimed
    id: aws.spot-reclaimed-said
    message: Server\.SpotInstance(Termination|Shutdown)
    category: capacity
    reason: EC2 took its spare capacity back.
    advice: List more zones and sizes, or take `spot` off.
  - &not-here
    id: aws.not-in-this-zone
    message: not (supported|available) in (your requested|this|the specified) (Availability )?Zone|Availability Zone is (currently|no longer) (constrained|supported)|No default subnet for availability zone
    category: capacity
    reason: Zones differ in what they offer, so the same request can work in the next.
    advice: List a zone, subnet or size that goes with the others; the message may name some.
  - &subnet-full
    id: aws.subnet-full-said
    message: "not enough free addresses in subnet|insufficient free (IP )?addresses|does not have enough free addresses\
      |(n't|not) (have )?sufficient free"
    category: capacity
    reason: The subnet is full, and another may not be.
    advice: Free addresses in the subnet, or list another. The machine resumes by itself.
  - &grown-too-often
    id: aws.grown-too-often-said
    message: maximum modification rate per volume|VolumeModificationRateExceeded
    category: conflict
    reason: The code reads like throttling, but the limit is one volume's, which may change four times in 24 hours.
    advice: The volume can grow again within a day. Apply the fleet then, if Muster has given up.
  - &throttled
    id: aws.throttled-said
    message: Request limit exceeded|\bRate exceeded|has been throttled|request rate
    category: throttled
    reason: The action's token bucket is empty. The status is 503 or 400, and the code reads like a quota.
    advice: Nothing to do. Muster slows the account down and tries again.

  # Causes that hide behind a general or misleading code.
  - id: aws.not-ours
    message: "Not authorized for (images?|snapshot)|do not have permission to access the specified resource|does not belong to you\
      |does not own"
    category: permission
    reason: The code is AuthFailure, but the keys are good. What was named belongs to another account.
    advice: Have its owner share it with this account, or name another in the fleet file and apply it.
  - id: aws.launch-denied-by-policy
    message: ec2:RunInstances on resource.{0,120}:(instance|volume)/.{0,40}explicit deny
    category: permission
    reason: Policies that deny some launches mostly do so for want of IMDSv2, encryption or a tag.
    advice: Ask what the policy demands. `aws.imdsv2`, `aws.encrypted`, `aws.kmsKey` and `labels` meet the usual demands.
  - id: aws.key-not-visible
    message: InvalidKMSKey\.(Id|NotFound)|\b(KMS )?key \S*arn:aws[\w-]*:kms\S+ does not exist|KMS key .{0,120}(not exist|not (be )?found)
    category: missing
    settlesWithin: 5m
    reason: KMS's page on eventual consistency says that a new key is mostly known in seconds, and may take "several minutes".
    advice: Check `aws.kmsKey` and its region, then apply or retry.
  - id: aws.encryption-key
    message: Client\.InternalError|Client error on launch|InvalidKMSKey|inaccessible (AWS )?KMS key|KMS key .{0,80}(incorrect state|inaccessible|not accessible|disabled|cannot be accessed)|encrypted volume was unable|KMSKeyNotAccessible
    category: permission
    reason: A launch ends with a client error when the caller may not use the KMS key of an encrypted volume.
    advice: Enable the volumes' KMS key and let the account's user or role use it. The machine resumes by itself.
  - id: aws.profile-without-role
    message: has no associated IAM Roles
    category: transient
    reason: The profile exists, so the spec is right. A role that was just added takes time to reach EC2.
    advice: Muster keeps trying. If it lasts, add a role to the instance profile.
  - id: aws.instance-profile
    message: Invalid IAM ?Instance ?Profile
    category: missing
    settlesWithin: 2m
    reason: IAM is eventually consistent, so a new profile is refused like one that does not exist. AWS gives no time; Terraform's provider allows two minutes.
    advice: Check `aws.instanceProfile`, then apply or retry.
  - id: aws.type-not-settled
    message: LaunchPlan instance type does not match
    category: transient
    reason: A start that closely follows a change of type can still be checked against the old one.
    advice: Nothing to do. Muster tries again.
  - id: aws.fixed-in-place
    message: device index 0.{0,40}cannot be detached
    category: invalid
    reason: The code reads like a denial, but no policy allows this.
    advice: Correct the fleet file as the cloud's message says, and apply it.
  - id: aws.stop-protected
    message: may not be stopped|disableApiStop
    unless: not supported
    category: permission
    reason: Somebody protected the instance, and only a person should undo that.
    advice: Turn off the instance's stop protection. Muster then goes on by itself.
  - id: aws.cannot-be-stopped
    message: can.t stop the Spot Instance|does not have an 'ebs' root device type
    category: invalid
    reason: A one-time spot instance, and one that boots from its host's disks, can only run or end.
    advice: Leave the machine running, or destroy it.
  - id: aws.termination-protected
    message: may not be terminated|disableApiTermination
    unless: not supported
    category: permission
    reason: Somebody protected the instance, and only a person should undo that.
    advice: Turn off the instance's termination protection. Muster then goes on by itself.
  - &denied
    id: aws.denied-said
    message: not authorized to perform|explicit deny|service control policy
    category: permission
    reason: The keys are good, and a policy does not allow this action.
    advice: Allow the action that the message names; `aws sts decode-authorization-message` reads an encoded one. The machine resumes by itself.
  - &not-opted-in
    id: aws.not-subscribed-said
    message: accept terms and subscribe|not subscribed to this service|not eligible for Free Tier
    category: permission
    reason: The account must first agree to an image's terms, a region or a plan.
    advice: Subscribe, opt in or upgrade as the message says. The machine resumes by itself.
  - &verifying
    id: aws.being-verified-said
    message: (account|region) is (currently )?being (verified|validated)
    category: permission
    reason: AWS checks a new account, or its first use of a region, before it allows launches. The keys are good.
    advice: Wait for AWS's mail, which usually comes within hours. The machine resumes by itself.
  - &blocked
    id: aws.account-blocked-said
    message: account is (currently )?blocked|not recognized as a valid account
    category: credentials
    reason: AWS has disabled the account as a whole.
    advice: Contact AWS Support. The account's machines resume by themselves once it is reinstated.
  - id: aws.login-service-unreachable
    message: retrieve verification key|IDPCommunicationError
    category: transient
    reason: STS could not reach the identity provider, which says nothing about the token.
    advice: Muster keeps trying. If it lasts, check that AWS can reach the identity provider.
  - &expired
    id: aws.expired-said
    message: Request has expired|Signature (expired|not yet current)|token .{0,40}(is|has) expired
    category: credentials
    reason: Session keys have run out, or the signature's time is too far from AWS's.
    advice: Renew the session keys in the credentials file, and check the provisioner's clock. The machines resume by themselves.
  - &bad-keys
    id: aws.bad-keys-said
    message: not able to validate the provided access credentials|security token included in the request is invalid|token not found or invalid|signature we calculated does not match|Credential should be scoped|Access Key Id you provided does not exist|Unable to (locate|load) credentials|no valid (providers|credential sources)
    category: credentials
    reason: AWS does not know the key, or the secret does not go with it.
    advice: Check the profile's keys, that the region is enabled, and the provisioner's clock. The account's machines resume by themselves.
  - id: aws.image-gone
    code: (Client\.)?InvalidAMIID\.Unavailable
    unless: pending
    category: missing
    reason: The image is deregistered, disabled or failed.
    advice: Name another image in the fleet file, and apply it.
  - &busy
    id: aws.busy-said
    message: (is|are) (currently )?in use|already in use|is not in a (valid )?state|cannot be modified in modification state|is (currently|already) attached to|has a dependent object|is (currently )?pending
    unless: pending verification
    category: conflict
    reason: The resource is in the wrong state for now.
    advice: Muster tries again when the other operation has had time to end.
  - &terminated
    id: aws.shut-down-said
    message: Client\.(UserInitiated\w+|InstanceInitiatedShutdown|InstanceTerminated)
    category: unknown
    reason: A person, a program or the instance itself ended it. Building again may work, or may fight whatever did.
    advice: CloudTrail shows who terminated the instance. If nobody did, look for a shutdown in its user data.
  - id: aws.not-visible
    code: (Client\.)?Invalid((InstanceID|Group|SecurityGroupID|SubnetID|VpcID|KeyPair|AMIID|Snapshot|Volume|NetworkInterfaceID|AllocationID)\.NotFound|PlacementGroup\.Unknown)
    category: missing
    settlesWithin: 5m
    reason: EC2's page on eventual consistency says that what was just made may be unknown to the next call, and to wait up to five minutes.
    advice: Check the id and the account's region, and apply the fleet; or create what is missing and retry.
  - &missing
    id: aws.missing-said
    message: Client\.\w+\.NotFound|(does|do) not exist|Invalid availability zone|No default VPC|No subnets found for the default VPC|is no longer available
    weak: true
    unless: ^invalid (client token|access key) id
    category: missing
    reason: EC2 says 400, not 404, of something that does not exist.
    advice: Check the name and the account's region, and apply the fleet; or create what is missing and retry.

  # By code.
  - {<<: *grown-too-often, id: aws.grown-too-often, message: null, code: '(Client\.)?VolumeModificationRateExceeded'}
  - {<<: *storage, id: aws.quota-storage, message: null, code: '(Client\.)?VolumeLimitExceeded'}
  - {<<: *vcpus, id: aws.quota-vcpus, message: null, code: '(Client\.)?(VcpuLimit|MaxSpotInstanceCount)Exceeded'}
  - {<<: *instances, id: aws.quota-instances, message: null, code: '(Client\.)?InstanceLimitExceeded'}
  - id: aws.quota-interfaces
    code: (Client\.)?NetworkInterfaceLimitExceeded
    resource: interfaces
    category: quota
    reason: Each instance needs a network interface.
    advice: Raise the region's network interface quota, or delete unused ones. The machine resumes by itself.
  - <<: *throttled
    id: aws.throttled
    message: null
    code: (Client\.|Server\.)?(RequestLimitExceeded|\w*Throttl\w+|TooManyRequests\w*|\w+RateExceeded|SlowDown|RequestResourceCountExceeded|PriorRequestNotComplete|BandwidthLimitExceeded)
  - <<: *capacity
    id: aws.no-capacity
    message: null
    code: (Client\.|Server\.)?(Insufficient\w*Capacity\w*|UnfulfillableCapacity|SpotMaxPriceTooLow|ReservationCapacityExceeded|ReservedInstancesUnavailable|(Unavailable|Incompatible)HostRequirements|capacity-(not-available|oversubscribed)|price-too-low)
  - {<<: *spot-reclaimed, id: aws.spot-reclaimed, message: null, code: '(Server\.)?SpotInstance(Termination|Shutdown)'}
  - {<<: *subnet-full, id: aws.subnet-full, message: null, code: '(Client\.)?InsufficientFreeAddressesInSubnet'}
  - id: aws.does-not-go-together
    code: (Client\.)?Unsupported
    message: \b(AMI|architecture|EBS-optimized|boot mode)\b
    category: invalid
    reason: The image or option does not go with the instance type in any zone.
    advice: &correct Correct the fleet file as the cloud's message says, and apply it.
  - {<<: *not-here, id: aws.unsupported-here, message: null, code: '(Client\.)?(Unsupported|VolumeTypeNotAvailableIn\w+)'}
  - id: aws.zones-differ
    code: (Client\.)?(Invalid\w+\.ZoneMismatch|ZonesMismatched)
    category: invalid
    reason: A volume or interface can be attached only in its own zone.
    advice: Name a volume or interface in the machine's zone, and apply the fleet file.
  - id: aws.quota-groups
    code: (Client\.)?SecurityGroupsPer\w+LimitExceeded
    category: quota
    reason: The number of security groups that an interface may have is a quota, which AWS raises on request.
    advice: Raise the quota of security groups per network interface, or list fewer and apply the fleet file.
  - id: aws.quota-private-addresses
    code: (Client\.)?(PrivateIp|InvalidInterface\.Ip)AddressLimitExceeded
    anotherSizeMayHelp: true
    category: quota
    reason: How many addresses an interface takes goes by the instance type, and some can be given up.
    advice: Take addresses off the interface, or list a larger size. The machine resumes by itself.
  - id: aws.request-too-large
    code: (Client\.)?((Tag|Filter|Attachment)LimitExceeded|ResourceCountExceeded|VolumeIOPSLimit)
    category: invalid
    reason: The limit is on one request or instance, so no amount of waiting frees it.
    advice: Give the machine fewer labels or volumes, or a larger size, and apply it.
  - id: aws.quota
    catchAll: true
    code: (Client\.)?\w*(Limit|Quota|Count)Exceeded(Exception)?
    category: quota
    reason: The account is at a quota in this region.
    advice: Raise the quota that the message names in Service Quotas, or free some of it. The machine resumes by itself.
  - <<: *denied
    id: aws.denied
    message: null
    code: (Client\.)?(Unauthorized\w*|\w*AccessDenied\w*|OperationNotPermitted|AuthFailure\.\w+|InvalidKMSKey\.\w+|CustomerKeyHasBeenRevoked|Forbidden)
  - {<<: *not-opted-in, id: aws.not-subscribed, message: null, code: '(Client\.)?(OptInRequired|RegionDisabled\w*|AccountDisabled|SubscriptionRequired\w*)'}
  - {<<: *verifying, id: aws.being-verified, message: null, code: '(Client\.)?PendingVerification'}
  - {<<: *blocked, id: aws.account-blocked, message: null, code: '(Client\.)?Blocked'}
  - {<<: *expired, id: aws.expired, message: null, code: '(Client\.)?(RequestExpired|ExpiredToken\w*|RequestTimeTooSkewed|InvalidSecurity\.RequestHasExpired)'}
  - <<: *bad-keys
    id: aws.bad-keys
    message: null
    code: (Client\.)?(AuthFailure|InvalidClientTokenId|InvalidAccessKeyId|SignatureDoesNotMatch|IncompleteSignature\w*|InvalidSignature\w*|MissingAuthenticationToken\w*|UnrecognizedClient\w*|InvalidIdentityToken|IDPRejectedClaim|NoCredentialProviders)
  - id: aws.token-spent
    code: (Client\.)?IdempotentInstanceTerminated
    category: transient
    reason: The first request did launch an instance, which has since ended. The next attempt has a new token.
    advice: Nothing to do. Muster finds out why the instance ended.
  - <<: *busy
    id: aws.busy
    message: null
    code: (Client\.)?(Incorrect\w*State\w*|Invalid\w*State(\.\w+)?|[\w.]*InUse|DependencyViolation|Concurrent\w+|\w+InProgress|Resource\.AlreadyAss\w+|ExistingVpcEndpointConnections)
  - {<<: *terminated, id: aws.shut-down, message: null, code: '(Client\.)?(UserInitiated\w+|InstanceInitiatedShutdown|InstanceTerminated)'}
  - <<: *missing
    id: aws.missing
    message: null
    code: (Client\.)?([\w.]*NotFound(Exception)?|InvalidAMIID\.Unavailable|NoSuchEntity|VPCIdNotSpecified|DefaultVpcDoesNotExist)
  - &fault
    id: aws.server-fault
    catchAll: true
    code: (Server\.)?(Internal\w*|ServerInternal|(Service)?Unavailable\w*|ScheduledStop|RetryableError|RequestTimeout\w*|IDPCommunicationError)|Client\.RetryableError|InvalidPaginationToken
    category: transient
    reason: The fault is AWS's.
    advice: Muster keeps trying. If it lasts, look at the AWS Health Dashboard, and quote the request id to AWS Support.
  - id: aws.invalid
    catchAll: true
    code: (Client\.)?(Invalid[\w.]+|Malformed\w+|Missing\w+|Unknown(Parameter|VolumeType)|Unsupported[\w.]+|[\w.]+(NotSupported|Unsupported)|Validation(Error|Exception)|IdempotentParameterMismatch|TagPolicyViolation|VPCResourceNotSpecified|ZonesMismatched)
    category: invalid
    reason: EC2 refused the request itself.
    advice: *correct
  - {<<: *fault, id: aws.server-fault-said, code: null, message: 'Server\.InternalError|internal error|service is unavailable'}

# What shows that a pasted error is this cloud's.
signs:
  - '\b(aws|ec2|botocore|boto3?)\b|\baws_|amazon|awssdk|\b(Run|Terminate|Describe)Instances'
  - 'when calling the \w+ operation|\b(ami|i|subnet|sg|vol|eni|vpc)-[0-9a-f]{8}([0-9a-f]{9})?\b[^-]'
  - 'launching source instance|<Response><Errors>|status code: \d+, request id:'

# The sentences in which the adapter reports Muster's own findings.
ownWords:
  ACCOUNT_UNUSABLE: 'The host gives no AWS credentials'
  MALFORMED_REPLY: 'GetInstanceProfile answered with'
  NO_SUCH_PLACE: 'Subnet `[^`]*` is not in zone'
  UNSUPPORTED:
    - 'does not boot from an EBS volume'
    - 'has no device name left for another volume'
  IN_THE_WAY: 'Kept volume .{0,400} is set to be deleted with instance'
  NOT_FOUND:
    - 'There is no image \S+ (in|of owner) '
    - 'The region has no default subnet'
    - 'cannot be launched, since it is'
    - 'does not hold an image''s id'
    - 'EC2 does not list the instance'
    - 'no longer has the volume that it was launched with'
