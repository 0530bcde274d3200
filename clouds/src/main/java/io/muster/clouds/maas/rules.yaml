# MAAS's errors have no codes, so these rules go by its words. The first match wins.
# A node that failed late is reported with the name of its state as the code.
rules:
  # Late failures. Their reasons can quote anything, so they come first.
  - id: maas.storage-changed
    code: StorageChanged
    category: transient
    reason: Anybody may change a Ready node, and only a Ready one can be put right.
    advice: Muster releases the node and lays its storage out again. If it recurs, find out who else configures the node.
  - id: maas.release-failed
    code: Releasing.failed|Failed.(releasing|disk.erasing)
    category: transient
    reason: A release can be sent again, and a BMC that did not answer often does the next time.
    advice: &release-again Muster keeps releasing. If it lasts, check the node's BMC and its events in MAAS.
  - id: maas.deployment-failed
    code: Failed.deployment|Broken
    category: transient
    reason: One node's failed installation says little about the next, or about another node.
    advice: &deploy-again Muster releases the node and deploys again, on another if the spec allows. If it recurs, read the node's installation log in MAAS.

  # Signing in. A 401 can also be about the request's nonce or time, with a key that is good.
  - id: maas.stale-request
    message: Nonce already used|Expired timestamp
    category: transient
    reason: The key was not the trouble; the request was a repeat, or the clocks differ by over five minutes.
    advice: Muster signs the request anew. If it lasts, set the clocks of the provisioner and of MAAS.
  - id: maas.bad-key
    message: Authorization Error|Invalid API key|Invalid (access|request) token|Invalid consumer|Invalid signature|(Unknown|find request's) OAuth token|No authorization header|Parameter not found. oauth_|missing.{0,30}oauth_
    category: credentials
    reason: MAAS does not know the API key.
    advice: Put a current API key in the account's apiKeyFile. Its machines resume by themselves.
  - id: maas.not-signed-in
    message: User is not allowed access to this API|You must be logged in
    category: credentials
    reason: MAAS took the request for an anonymous one.
    advice: Check the account's API key, and that no proxy drops the Authorization header.

  # Nodes.
  - id: maas.node-taken
    message: No (machine|node) with system ID \S+ available|Can't allocate a (machine|node) belonging to another user
    category: conflict
    reason: The node stopped being Ready just before the call.
    advice: Nothing to do. Muster takes another node if the spec allows, or else waits for this one or skips it.
  - id: maas.none-free
    message: No available (machine|node) matches constraints|No (matching )?(machine|node)s? (is |are )?available
    category: capacity
    reason: No Ready node fits.
    advice: Free or add a node that fits, or loosen the constraints. The machine resumes by itself.
  - id: maas.vm-host-full
    message: Unable to compose (KVM instance|machine).{0,200}(overcommit|over.commit|not enough|storage space)|overcommit ratio is|Not enough storage space
    category: capacity
    reason: The VM host has no room for another machine.
    advice: Free room on the VM host or add one. The machine resumes by itself.
  - id: maas.locked
    message: (machine|node) (\S+ )?is (already )?locked
    category: conflict
    reason: Somebody locked the node, to keep it as it is.
    advice: Unlock the node in MAAS. The machine resumes by itself.
  - id: maas.wrong-state
    message: "because the (machine|node) is (not|Deployed)|(machine|node) that is (not|in the)|in (its|their) current state|in current state\
      |Invalid transition|hasn't been (acquired|allocated)|must be in a ready|not in a deployment state|is in state\
      |not available for the current|cannot be transitioned|Can't lock, node|as it's currently running|has never been commissioned"
    category: conflict
    reason: The node's state does not allow this for now.
    advice: Muster looks at the node again. If it stays in that state, release or repair it in MAAS.
  - id: maas.hosts-vms
    message: VM hosts must be removed first
    category: conflict
    reason: MAAS will not release a node while it is registered as a VM host.
    advice: Remove the VM host in MAAS. The release then goes through by itself.
  - id: maas.database-conflict
    message: could not serialize access|deadlock detected|409 Conflict. Try again|\bconflict error\b
    category: transient
    reason: Two transactions met in MAAS's database.
    advice: Nothing to do. Muster tries again.

  # Addresses. MAAS answers these with 503, 404 and 403.
  - id: maas.addresses-exhausted
    message: address exhaustion|No more IPs available|Failed to allocate the required AUTO IP
    category: capacity
    reason: The subnet has no free address.
    advice: Free addresses in the subnet or widen it. The machine resumes by itself.
  - id: maas.address-in-use
    message: IP address (\S+ )?is already in use|static IP \S+ is already reserved
    category: conflict
    reason: Another interface has the address, and may give it up.
    advice: Free the address in MAAS, or give another in the fleet file and apply it.
  - id: maas.address-not-allowed
    message: "IP address (\\S+ )?is (not (in|within) the|inside a dynamic)|is not within subnet CIDR|is within the (dynamic|reserved) range\
      |does not match the reserved IP|associated with a reserved IP|belongs to an existing dynamic range|without an associated subnet\
      |does not have a link to that subnet"
    category: invalid
    reason: The subnet cannot give out that address.
    advice: Give an address inside the subnet and outside its dynamic ranges, and apply the fleet file.
  - id: maas.address-check-failed
    message: IP address checks failed
    category: transient
    reason: A rack controller could not check that the addresses are free.
    advice: Muster keeps trying. If it lasts, check the rack controllers.

  # Controllers and power. A BMC's refused password is not the account's.
  - id: maas.power-unconfigured
    message: No BMC is defined|power type is unconfigured|Unconfigured power type|Power control software is missing|Missing power tool|Missing or invalid power setting
    category: conflict
    reason: The node cannot be switched on until an operator mends its power settings.
    advice: Mend the node's power settings in MAAS. The machine resumes by itself.
  - id: maas.power-failed
    message: node's BMC|Failed to (complete power action|power (on|off)|query node)|Unable to power control|power (on|off|cycle|query).{0,40}(failed|timed out)|Another action is already in progress|No rack controllers can access the BMC
    category: transient
    reason: BMCs are often slow or briefly unreachable.
    advice: Muster keeps trying. If it lasts, check the node's BMC and its power settings in MAAS.
  - id: maas.controller-unavailable
    message: Unable to (connect to|get RPC connection for) (any )?(rack|cluster)|no connections? available|Unable to (talk|connect) to (the )?(pod|VM host)|Failed talking to pod
    unless: not supported|\b(invalid|requires?|must)\b
    category: transient
    reason: Controllers reconnect after a restart.
    advice: Muster keeps trying. If it lasts, check that MAAS's rack controllers are connected.
  - id: maas.release-failed-reason
    message: Failed to (erase disks|release machine)|operation '(Releasing|Disk erasing)' timed out
    category: transient
    reason: A release can be sent again.
    advice: *release-again
  - id: maas.deployment-failed-reason
    catchAll: true
    message: Installation (failed|was aborted)|Node operation '[^']+' timed out|has not been heard from|Failed deployment|cloud-init reported a failure|Marking node failed
    category: transient
    reason: One failed installation says little about the next.
    advice: *deploy-again

  # Rights.
  - id: maas.needs-administrator
    message: reserved for admin|don't have the (required )?permission|Only administrat
    category: permission
    reason: Only an administrator may change a node's storage or network, or another user's node.
    advice: Make the API key's user an administrator. The machine resumes by itself.

  # Names.
  - id: maas.commissioning-image-missing
    message: Ephemeral operating system \S+ for \S+ is unavailable|boot images are (not|un)available|Missing boot image
    category: transient
    reason: MAAS's own images are absent while they are being synchronised.
    advice: Muster keeps trying. If it lasts, check the image import in MAAS.
  - id: maas.image-missing
    message: "is not a valid (distro_series|osystem)|is not a supported operating system|operating system \\S+ is unavailable|has no kernels available\
      |is not available for \\S+ on|No kernel matches|is not a valid architecture"
    category: missing
    reason: MAAS has not imported that image for the node's architecture.
    advice: Import the image in MAAS and retry, or name another in the fleet file and apply it.
  - id: maas.unknown-parameter
    message: No such constraint|Unrecognised signature|Unknown \w+ constraint|parameter has been removed
    category: invalid
    reason: This MAAS does not have the call or the filter.
    advice: Check the account's url, and that MAAS is version 3.3 or newer.
  - id: maas.name-missing
    message: "No such (tag|zone|pool|owner)|matches the given query|matching query does not exist|Unknown (machine|node)\\(s\\)\
      |No matching [\\w ]+ found|(No known|Unable to identify|Could not find an appropriate) subnet|Nonexist[ae]nt domain"
    category: missing
    reason: MAAS has nothing of that name.
    advice: Correct the name in the fleet file and apply it, or create it in MAAS and retry.

  # What the spec asks of the node.
  - id: maas.network-unusable
    message: must be configured to use a network|no address family in common
    category: invalid
    reason: A node cannot be deployed without an address that MAAS can reach.
    advice: Link an interface to a subnet under maas.interfaces, and apply the fleet file.
  - id: maas.storage-unusable
    message: to be able to deploy this node|This node cannot be deployed because|missing a boot disk|Failed to configure storage layout|not enough free space|filesystem directly on the boot disk|filesystem is already mounted at
    category: invalid
    reason: The node's disks cannot hold what was asked for, or cannot boot as they are.
    advice: Correct maas.storage as the message says, and apply the fleet file.
  - id: maas.interface-refused
    message: parents must belong to the same VLAN|Interfaces already in.use|already has an interface named|MAC address (\S+ )?(is )?already in use|A (VLAN|bridge|bond) interface (can|must)|Interface is already set to DHCP|when interface is in a bond
    category: invalid
    reason: The interfaces cannot be put together in that way.
    advice: Correct maas.interfaces as the message says, and apply the fleet file.

# What shows that a pasted error is this cloud's.
signs:
  - 'maas|ServerError: \d{3}|rack controller|\bBMC\b|\bsystem.id\b|distro_series|curtin'

# The sentences in which the adapter reports Muster's own findings.
ownWords:
  FORBIDDEN: 'is no administrator, and only one may'
  IN_THE_WAY: 'so Muster does not release node'
  NONE_FREE:
    - 'No Ready node is free'
    - 'Muster is still releasing node'
    - 'take every free node that fits'
  BUSY:
    - 'Node \S+ is in state [A-Z][a-z ]+, and '
    - 'MAAS (does not show|no longer shows) node '
    - 'is being taken for another machine'
    - 'Address \S+ is in use (by node|in MAAS)'
    - 'is locked, and cannot be [a-z ]+ until it is unlocked'
    - 'is no longer [Aa]llocated to this machine'
  NO_SUCH_PLACE: 'Node \S+ is in zone '
  AMBIGUOUS_NAME: 'MAAS has several subnets'
  UNSUPPORTED:
    - 'belongs to its layout'
    - 'can be on one VLAN only'
    - 'and its partitions need'
    - 'of interface \S+ is not in subnet'
    - 'Somebody changed the storage of node'
    - 'would be only a quick erase'
    - 'would end in New, since'
    - 'MAAS has no call that reboots a node'
    - 'Node \S+ cannot be (stopped|started), since'
  NOT_FOUND:
    - 'MAAS has no VLAN \d'
    - 'is on no fabric that has VLAN'
