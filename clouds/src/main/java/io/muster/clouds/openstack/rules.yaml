# Keystone, Nova, Glance, Neutron and Cinder. The first match wins, so a cause comes before what wraps it.
# A quota's `resource` is the name under which the adapter states a machine's demand.
rules:
  # Quotas. Nova says 403, Neutron 409 and Cinder 413, and any of them can arrive as a late fault.
  - id: openstack.request-too-large
    message: "Maximum number of (image )?metadata items|Quota exceeded for (metadata_items|injected_file)|number of tags exceeded|Personality file\
      |number of (allowed address pair|host routes|DNS nameservers) exceeds|number of allowed image tags|maximum allowed number of disk devices"
    category: invalid
    reason: The limit is on one request, so no amount of waiting frees it.
    advice: Give the machine fewer labels, or have the limit raised and retry.
  - id: openstack.quota-by-size
    message: 'Quota exceeded for (?P<resource>cores|ram)(, (cores|ram))?: Requested [\d, ]+ but already used (?P<used>\d+)[\d, ]* of (?P<max>\d+)'
    category: quota
    anotherSizeMayHelp: true
    reason: The project is out of cores or memory, of which a smaller flavor needs less.
    advice: &raise-compute Raise the project's compute quota or delete servers. The machine resumes by itself once there is room.
  - id: openstack.quota-compute
    message: 'Quota exceeded for (?P<resource>\w+)[\w, ]*: Requested [\d, ]+ but already used (?P<used>\d+)[\d, ]* of (?P<max>\d+)'
    category: quota
    reason: The project is at a compute quota.
    advice: *raise-compute
  - id: openstack.quota-ports
    message: Maximum number of ports exceeded|PortLimitExceeded|Quota exceeded for resources:? \[u?'port'
    resource: ports
    category: quota
    reason: Each server needs a port.
    advice: Raise the project's port quota or delete unused ports. The machine resumes by itself.
  - id: openstack.quota-floating-ips
    message: Maximum number of floating IPs exceeded|FloatingIpLimitExceeded|Quota exceeded for resources:? \[u?'floatingip'
    resource: floatingips
    category: quota
    reason: The project has all the floating IPs that it may.
    advice: Raise the project's floating IP quota or release unused ones. The machine resumes by itself.
  - id: openstack.volume-too-large
    message: VolumeSizeExceedsLimit|larger than maximum allowed limit
    category: invalid
    reason: The limit is on one volume's size, so no amount of waiting frees it.
    advice: Ask for smaller volumes, or have the limit raised and retry.
  - id: openstack.quota-volume-size
    message: VolumeSizeExceedsAvailableQuota|exceeds allowed gigabytes
    resource: gigabytes
    category: quota
    reason: The project's volumes are at their total size.
    advice: &raise-volume Raise the project's volume quota or delete unused volumes. The machine resumes by itself.
  - id: openstack.quota-volume-count
    message: VolumeLimitExceeded|Maximum number of volumes allowed \((?P<max>\d+)\)
    resource: volumes
    category: quota
    reason: The project has all the volumes that it may.
    advice: *raise-volume
  - id: openstack.rate-limit
    message: rate[- ]?limit|too many requests|request\(s\) can be made
    category: throttled
    reason: Older clouds and proxies answer too many requests with the same 413 as a quota.
    advice: Nothing to do. Muster slows the account down and tries again.
  - id: openstack.quota-named
    message: Quota exceeded for (resources:? \[u?')?(?P<resource>\w+)
    category: quota
    reason: The project is at a quota.
    advice: &raise-any Raise the quota that the message names, or free some of it. The machine resumes by itself.
  - id: openstack.quota
    message: quota exceeded|over ?quota|exceeds? .{0,40}quota|TooManyInstances|resource .{1,60} is over limit
    category: quota
    reason: The project is at a quota.
    advice: *raise-any

  # Capacity.
  - id: openstack.no-addresses
    message: No (more|fixed) IP addresses available|NoMoreFixedIps|IpAddressGenerationFailure|No more floating IPs|Unable to find any IP address on external network
    category: capacity
    reason: The network is full, and another may not be.
    advice: Free or add addresses on the network, or list another network. The machine resumes by itself.
  - id: openstack.no-valid-host
    message: "No valid (host|backend)|NoValidHost|not enough hosts|Insufficient compute resources|Exhausted all hosts\
      |Failed to (claim PCI device|allocate additional resources)|Not able to acquire a free port|group policy was violated"
    category: capacity
    reason: The scheduler found no host for this flavor in this zone.
    advice: List another zone or size, or wait. The machine resumes by itself once a host has room.
  - id: openstack.unshelve-unscheduled
    message: action unshelve failed in (conductor_)?schedule_instances
    category: capacity
    reason: A shelved server has given up its host, and the scheduler found no other.
    advice: Wait. The machine keeps its server, and starts by itself once a host has room.
  - id: openstack.zone-unavailable
    message: availability zone is not available
    category: capacity
    reason: Nova says the same of a zone whose hosts are down as of a mistyped one, and giving up would be the worse error.
    advice: Check the zone's spelling. If it is right, its hosts are down, and the machine resumes when they return.
  - id: openstack.zone-without-volumes
    message: Availability zone '[^']*' is invalid|Volume type is only supported in these availability zones|not in the same availability_zone|availability zone between the server and its attached volumes
    category: capacity
    reason: Where volumes must be in their server's zone, a zone that Cinder lacks is no use, and another may be.
    advice: List a zone that has both Nova and Cinder, and apply the fleet file.

  # Identity and permission.
  - id: openstack.stale-token
    message: Not authorized for image
    operation: create
    category: credentials
    reason: The image was just read with this token, so the token is revoked and only Nova's cache still accepts it.
    advice: Muster logs in again. If that fails, check the account's credentials.
  - id: openstack.policy
    message: Policy doesn't allow|disallowed by policy|not authorized to (perform|complete)|not allowed to create an interface
    category: permission
    reason: The login is good, and its roles do not allow this action.
    advice: Give the account's user the member role on the project. The machine resumes by itself.
  - id: openstack.login-refused
    catchAll: true
    operation: authenticate
    status: 400|401|403
    unless: not allowed|by policy
    category: credentials
    reason: Keystone refuses a wrong password, user, project or application credential alike.
    advice: Check the entry in clouds.yaml. The account's machines resume by themselves once it is mended.

  # Wrong for now.
  - id: openstack.host-away
    message: "Connection to the hypervisor is broken|[Ss]ervice (of \\S+ )?is unavailable|No available service named|Virt driver is not ready\
      |has no mapping to a cell|Unable to generate unique mac\
      |Failed to (update quota usage|(create|manage) api volume flow|power (on|off) instance|detach network adapter)|association has failed"
    category: transient
    reason: Nova and Cinder say 400 or 409 when a host or service of their own is down.
    advice: Muster keeps trying. If it lasts, ask the cloud's operator.
  - id: openstack.image-not-active
    message: Image .{1,80} is not active
    category: conflict
    reason: An image that is still uploading, or deactivated, can become active.
    advice: Wait for the image's upload or reactivate it. The machine resumes by itself.
  - id: openstack.locked
    message: Instance .{1,80} is locked
    category: conflict
    reason: Somebody locked the server, and only a person should undo that.
    advice: Unlock the server. Muster then goes on by itself.
  - id: openstack.ambiguous
    message: Multiple possible networks|Multiple .{1,40} matches found|more than one network
    category: invalid
    reason: The status is 409, but waiting will not make the choice.
    advice: Name the network or security group by id in the fleet file, and apply it.
  - id: openstack.volume-not-deletable
    message: must not be migrating, attached|have snapshots|has \d+ dependent snapshots|Volume still has
    category: conflict
    reason: Cinder lists every cause at once. A state passes, but a snapshot, a group or a transfer stays.
    advice: If it lasts, delete the volume's snapshots, or take it out of its group or transfer. Muster then goes on by itself.
  - id: openstack.shelved
    message: Cannot '(update|delete) (tags?|metadata)' instance \S+ while it is in vm_state shelved
    category: conflict
    reason: Nova changes neither the tags nor the metadata of a shelved server.
    advice: Start the machine, and ask again.
  - id: openstack.not-stoppable
    message: Cannot 'stop' instance \S+ while it is in vm_state (paused|suspended)
    category: conflict
    reason: Nova shuts off only a server that runs.
    advice: Start the machine, and stop it again.
  - id: openstack.growth-failed
    message: (currently|status is|status of:) error_extending
    category: conflict
    reason: Cinder's backend could not grow the volume. Its data is as it was, and only an administrator can clear the state.
    advice: Ask the cloud's operator why, and to reset the volume's state. Until then do not shelve its server.
  - id: openstack.volume-busy
    message: "status must be .{1,40} to extend|volume \\S+ (is )?already attached|New size for extend must be greater"
    category: conflict
    reason: The volume is in another state than the last read showed, or its server is shelved.
    advice: Muster reads the volume again. If its machine is shelved, start it.
  - id: openstack.busy
    message: "is still in use|in an invalid state for|while it is in (task|vm)_state|status must be available\
      |(during|in) maintenance|has not been scheduled to any host|Instance \\S+ is not ready|Floating IP \\S+ is associated|Multiple tenants are using it"
    category: conflict
    reason: Another operation has the resource.
    advice: Muster tries again when the other operation has had time to end.

  - id: openstack.network-not-ready
    message: No nw_info cache|network is not ready|No fixed IPs associated|has no fixed IP\w* address
    category: conflict
    reason: Nova says 400 of a server whose ports it has not finished setting up.
    advice: Muster tries again when the server's network has had time to come up.

  # Wrong for good.
  - id: openstack.network-unusable
    message: requires port_security_enabled|requires a subnet in order to boot|Port security must be enabled|requires a FixedIP
    category: invalid
    reason: The network is the same on every host, so another build would fail alike.
    advice: Choose a network that has a subnet, and take securityGroups off if it has no port security. Then apply the fleet file.
  - id: openstack.root-volume
    message: (Can't|Cannot) detach (a )?root device
    category: invalid
    reason: The status is 403, but no role may take a server's root volume away.
    advice: Leave the root volume in the fleet file, and apply it.
  - id: openstack.needs-boot-volume
    message: Only volume-backed servers are allowed
    category: invalid
    reason: The status is 403, but the flavor simply has no disk.
    advice: Give the machine a diskGb, or another size, and apply the fleet file.
  - id: openstack.flavor-too-small
    message: (memory|disk) is too small|smaller than the minimum size|Image virtual size is
    category: invalid
    reason: The image cannot fit.
    advice: Choose a larger size or diskGb in the fleet file, and apply it.
  - id: openstack.contradiction
    message: "overlapping allocation pools|conflicts with allocation pool|Duplicate Security Group Rule in POST|duplicate address pair\
      |Attribute \\S+ is (read-only|reserved)|Host \\S+ is not in the availability zone|Invalid Base 64 data"
    category: invalid
    reason: The status is 403 or 409, but the request contradicts itself or the resource, which waiting does not mend.
    advice: Correct the fleet file as the message says, and apply it.
  - id: openstack.schema
    message: Invalid input for (field|query)
    category: invalid
    reason: Nova's schema refused a value.
    advice: Correct the value that the message names in the fleet file, and apply it.
  - id: openstack.image-missing
    message: Can ?not find requested image|failed to get image|No image found with|Image (\S+ )?(could )?not (be )?found
    category: missing
    reason: The image was deleted, or never existed.
    advice: Put the id or name of an existing image in the fleet file, and apply it.
  - id: openstack.no-route
    message: External network .{1,80} is not reachable from subnet
    category: conflict
    reason: The server is sound, and a router can be added without changing the spec.
    advice: Connect the machine's network to the external one with a router. The machine resumes by itself.
  - id: openstack.missing
    status: 400|404
    message: "could not be found|Unable to find|Invalid key_name|Security group .{1,80} (not found|does not exist)|Invalid (flavor|image)Ref\
      |failed to get (volume|snapshot)"
    category: missing
    reason: Nova says 400, not 404, when a create names something that does not exist.
    advice: Correct the name in the fleet file and apply it, or create what is missing and retry.

  # Nova writes in its own locale, and ships in twelve other languages. These are its commonest errors in them.
  - id: openstack.no-valid-host-translated
    message: "žádný platný hostitel|kein gültiger Host|ningún host válido|Hôte non valide|alcun host valido|Nenhum host válido\
      |Допустимый узел не найден|Geçerli bir sunucu bulunamadı|有効なホストが見つかりません|유효한 호스트가 없습니다|找不到有效的?主[机機]"
    category: capacity
    reason: The scheduler found no host for this flavor in this zone.
    advice: List another zone or size, or wait. The machine resumes by itself once a host has room.
  - id: openstack.quota-translated
    message: "Kvóta překročena|(Kontingent|Quote) für .*überschritten|superado la cuota|Cuota superada|Quota (dépassé|superata)|Cota excedida\
      |Превышена квота|Квота превышена|kota aşıldı|ク[オォ]ータを超|할당량 초과|配额已超过|已超过配额|已超出配額"
    category: quota
    reason: The project is at a quota.
    advice: *raise-any

  # Late faults whose cause Nova does not tell.
  - id: openstack.volume-too-slow
    message: did not finish being created even after we waited.{0,80}(creating|downloading)
    category: transient
    reason: Nova waits about three minutes for a volume. The next is often quicker, once Cinder has the image cached.
    advice: Muster deletes the server and the volume, and builds again. If it lasts, ask the cloud's operator to raise block_device_allocate_retries.
  - id: openstack.volume-setup-failed
    message: 'aborted: (Block Device Mapping is Invalid\.|Failure prepping block device)'
    category: transient
    reason: Once it has accepted a mapping, Nova still calls it invalid when Cinder fails or is slow.
    advice: &build-again Muster deletes the server and builds again. If it lasts, ask the cloud's operator.
  - id: openstack.start-failed
    catchAll: true
    message: Nova's action (start|unshelve) failed
    category: transient
    reason: The host could not start the server, and Nova tells a project little of why.
    advice: Muster keeps the server and starts it again. If it lasts, ask the cloud's operator.
  - id: openstack.build-aborted-translated
    catchAll: true
    message: "Sestavení instance|Build der Instanz|Construc(ción de instancia|tion de l'instance)|build dell'istanza|Construção da instância\
      |Компоновка экземпляра|sunucusunun inşası|作成は打ち切られました|빌드가 중단됨|的构建已中止|建置實例"
    category: transient
    reason: A host, or a service behind it, failed this one build.
    advice: *build-again
  - id: openstack.build-aborted
    catchAll: true
    message: Build of instance .{1,80} (aborted|was re-scheduled)|Exceeded maximum number of retries|MessagingTimeout|Unexpected API Error
    category: transient
    reason: A host, or a service behind it, failed this one build.
    advice: *build-again

# What shows that a pasted error is this cloud's.
signs:
  - 'openstack|\b(nova|neutron|cinder|keystone|glance)|gophercloud|\breq-[0-9a-f]{8}-'
  - 'Expected HTTP response code|Build of instance|\bflavor|os_compute_api|/v2\.[01]/|/v3/auth/'
  - '\b(computeFault|itemNotFound|conflictingRequest)\b'

# The sentences in which the adapter reports Muster's own findings.
ownWords:
  IN_THE_WAY:
    - 'Muster deletes no snapshot'
    - 'Nova would delete a kept volume'
  NOT_FOUND: 'no longer has the volumes that it was made with'
  NOT_READY: 'can be adopted once Nova shows all of it'
  ACCOUNT_UNUSABLE:
    - 'Keystone''s token is for no project'
    - 'The catalog has no .{0,20}compute endpoint'
    - 'The cloud has regions '
  CONNECTION_FAILED: 'Nova cannot reach one of its cells'
  MALFORMED_REPLY: 'Neutron shows a subnet with no network'
  AMBIGUOUS_NAME: 'to one of the external networks'
  UNSUPPORTED:
    - 'Muster needs compute API'
    - 'The catalog has no \S+ service in region'
    - 'need Cinder, which'
    - 'needs an external network, and'
