# Errors that Muster finds itself. The codes are those of Finding.java.
rules:
  - id: muster.no-answer
    code: Muster\.(Timeout|ConnectionFailed)
    category: transient
    reason: Networks and API servers recover.
    advice: Muster keeps trying. If it lasts, check that the provisioner can reach the cloud's API.
  - id: muster.tls
    code: Muster\.TlsFailed
    category: transient
    reason: A handshake can fail in passing, and says nothing about the credentials.
    advice: If it lasts, check the endpoint's certificate and the account's CA file.
  - id: muster.malformed-reply
    code: Muster\.MalformedReply
    category: transient
    reason: A proxy or a maintenance page answered in the cloud's place.
    advice: Muster keeps trying. If it lasts, check the account's endpoint and any proxy in front of it.
  - id: muster.interrupted
    code: Muster\.Interrupted
    category: transient
    reason: The trouble was ours, not the cloud's.
    advice: Nothing to do. Muster finds out what the cloud did before it tries again.
  - id: muster.not-found
    code: Muster\.NotFound
    category: missing
    reason: The cloud lists nothing of that name.
    advice: Correct the name in the fleet file and apply it, or create what is missing and retry.
  - id: muster.ambiguous-name
    code: Muster\.AmbiguousName
    category: invalid
    reason: Guessing between them could put the machine in the wrong place.
    advice: Give the id of the one that you mean in the fleet file, and apply it.
  - id: muster.no-such-place
    code: Muster\.NoSuchPlace
    category: capacity
    reason: Lists of zones and networks name pairs that do not exist, beside those that do.
    advice: If no listed network is in a listed zone, correct the fleet file and apply it.
  - id: muster.none-free
    code: Muster\.NoneFree
    category: capacity
    reason: All that would fit is taken.
    advice: Free or add a node that fits, or loosen the constraints. The machine resumes by itself.
  - id: muster.busy
    code: Muster\.Busy
    category: conflict
    reason: The node is not ours to touch in its present state.
    advice: Release or repair the node. A waiting machine resumes by itself; a skipped one when it is applied again.
  - id: muster.unsupported
    code: Muster\.Unsupported
    category: invalid
    reason: This cloud lacks what the spec needs.
    advice: Take the key out of the fleet file and apply it, or use an account that has the feature.
  - id: muster.not-offered
    code: Muster\.NotOffered
    category: capacity
    reason: Another place or size may be on offer.
    advice: List a zone or size that the account is offered, or ask the cloud for access to this one.
  - id: muster.no-room
    code: Muster\.NoRoom
    category: quota
    reason: The cloud's own usage figures leave no room.
    advice: Raise the quota, or free some of it. A machine that waits resumes by itself.
  - id: muster.not-ours
    code: Muster\.NotOurs
    category: permission
    reason: Muster touches only what it can prove that it made.
    advice: If it is this machine's, put back the tags that the message names. If not, delete it yourself.
  - id: muster.not-ready
    code: Muster\.NotReady
    category: conflict
    reason: It only needs time.
    advice: Nothing to do. The machine resumes by itself once that is ready.
  - id: muster.forbidden
    code: Muster\.Forbidden
    category: permission
    reason: The cloud would refuse the write, and a refusal half-way leaves more to undo.
    advice: Give the account's user the right that the message names. The machine resumes by itself.
  - id: muster.in-the-way
    code: Muster\.InTheWay
    category: conflict
    reason: Only a person can say what is to become of it.
    advice: Do as the message says, since waiting will not help. Muster then goes on by itself.
  - id: muster.not-adoptable
    code: Muster\.NotAdoptable
    category: invalid
    reason: Two owners would undo each other's work, and either could delete the instance.
    advice: Have its owner hand it back with `muster forget` and then retry, or take the entry out of the fleet file.
  - id: muster.stray
    code: Muster\.Stray
    category: conflict
    reason: It was probably made after the backup, and another would be the machine's second.
    advice: Adopt it as the message says, or all such with `muster restore --adopt`. Or delete it in the cloud, and the machine goes on by itself.
  - id: muster.volume-gone
    code: Muster\.VolumeGone
    category: missing
    reason: An empty volume in its place would hide that the data is gone.
    advice: Restore the volume and retry. To start with an empty one, run `muster volumes destroy` for it and then retry.
  - id: muster.not-running
    code: Muster\.NotRunning
    category: invalid
    reason: A cloud reboots only an instance that runs.
    advice: Start the machine with `muster start`.
  - id: muster.volume-elsewhere
    code: Muster\.VolumeElsewhere
    category: invalid
    reason: A cloud attaches a volume only within its zone.
    advice: Replace the machine, or retry it if it has failed. Its next instance is made in the volume's zone.
  - id: muster.change-timed-out
    code: Muster\.ChangeTimedOut
    category: transient
    reason: A change that got lost inside the cloud often goes through when sent again.
    advice: Muster sends it again. If it lasts, look at the instance in the cloud.
  - id: muster.no-public-url
    code: Muster\.NoPublicUrl
    category: permission
    reason: A setting is missing, which is no fault of the spec or the account.
    advice: Give the provisioners MUSTER_PUBLIC_URL, the address at which instances reach Muster. The machine resumes by itself.
  - id: muster.account-unusable
    code: Muster\.AccountUnusable
    category: credentials
    reason: No call can be made for this account.
    advice: Mend the account in the accounts file. Its machines resume by themselves.
  - id: muster.identity-changed
    code: Muster\.IdentityChanged
    category: permission
    reason: Another project's "not found" proves nothing about this instance.
    advice: Point the account back at the endpoint, region and project that the instance was made in.
  - id: muster.wrong-key
    code: Muster\.WrongKey
    category: permission
    reason: The services disagree about the key, which is no fault of the spec or the account.
    advice: Give the provisioners the same key file as request-service, or apply the fleet again under the new key.
  - id: muster.instance-vanished
    code: Muster\.InstanceVanished
    operation: observe
    category: missing
    reason: Somebody deleted a provisioned instance, or the cloud wrongly says that it is gone.
    advice: Retry the machine to rebuild it.
  - id: muster.build-lost
    code: Muster\.(InstanceVanished|BuildTimedOut)
    category: transient
    reason: One lost or stuck build says little about the next.
    advice: Muster deletes what is left and builds again. If builds are just slow, raise the account's buildTimeout.
  - id: muster.delete-timed-out
    code: Muster\.DeleteTimedOut
    category: transient
    reason: A stuck delete often goes through when sent again.
    advice: Muster keeps deleting. If it lasts, ask the cloud's operator about the instance.
  - id: muster.gave-up
    code: Muster\.GaveUp
    category: transient
    reason: The cloud refused nothing; it was only too slow.
    advice: Raise giveUpAfter, or retry.
  - id: muster.paused
    code: Muster\.Paused
    category: conflict
    reason: An operator asked for this.
    advice: Resume the account with `muster resume`.
  - id: muster.unexpected
    code: Muster\.(UnexpectedState|Bug)
    category: unknown
    reason: Muster was not written for this.
    advice: Look at the instance and the provisioner's log, and report this to Muster's maintainers.

# People often paste a finding without its code, so `explain` knows each by its sentences. They need words that no cloud uses,
# since a finding goes before every other rule. The clouds' files add theirs, and the first finding here that occurs counts.
ownWords:
  INSTANCE_VANISHED:
    - 'Muster did not remove it'
    - 'was deleted, and not by Muster'
    - 'The cloud no longer has its instance'
    - 'The instance vanished before it ran'
  PAUSED: '\bAccount \S+ is paused\.'
  NO_ROOM: 'quota of .{1,80} has no room for it'
  FORBIDDEN: []
  IN_THE_WAY: []
  NOT_READY: []
  NOT_ADOPTABLE: 'Instance \S+ cannot be adopted, since'
  VOLUME_ELSEWHERE: 'Kept volume \S+ is in (no zone|zone \S+), and the instance in '
  NOT_RUNNING: 'only one that runs can reboot'
  STRAY: 'which the restored log does not know'
  VOLUME_GONE: 'Kept volume \S+ \(\S+\) (no longer exists|is broken)'
  CHANGE_TIMED_OUT: 'The cloud accepted the \w+( of \S+)?, and has not carried it out'
  NO_PUBLIC_URL: 'needs MUSTER_PUBLIC_URL'
  GAVE_UP: 'when its giveUpAfter passed'
  BUILD_TIMED_OUT: 'The instance is still \S.{0,40} after \d'
  DELETE_TIMED_OUT: 'accepted the delete, and has not finished it'
  IDENTITY_CHANGED: 'and the account now leads to'
  WRONG_KEY: 'were sealed with another key'
  NOT_OURS: []
  BUG: 'The provisioner failed with \w+\.'
  UNEXPECTED_STATE:
    - 'and the cloud gives no reason'
    - 'and the change did not last'
  ACCOUNT_UNUSABLE: 'is not in the provisioner''s accounts file'
  INTERRUPTED:
    - 'The provisioner(''s lease on| gave the account up| that opened this attempt| that sent the reboot)'
    - 'Too many calls are waiting to send'
    - 'since the account''s client is closed'
    - 'other plans are still waiting'
    - '^(GET|POST|PUT|PATCH|DELETE|[A-Z][a-z]+[A-Z]\w+) \S* ?was interrupted$'
  TIMEOUT:
    - 'got no (complete )?answer (with)?in '
    - 'The plan''s time ran out'
  CONNECTION_FAILED: '\S (could not connect|lost its connection): '
  MALFORMED_REPLY:
    - '\S answered (\d{3} )?with (an? |no |XML |pages |more than )'
    - 'came to no end'
    - '^(GET|POST|PUT|PATCH|DELETE) http\S+ answered 404'
  NONE_FREE: []
  BUSY: []
  NO_SUCH_PLACE: 'There is no zone `[^`]*`($|[^ ]| [^i])'
  NOT_OFFERED: []
  AMBIGUOUS_NAME:
    - 's are named `'
    - '` could mean \d+ '
  UNSUPPORTED: 'This cloud cannot (hand an instance back|adopt an instance|keep a volume|stop or start an|change an instance in|show a serial)'
  NOT_FOUND:
    - 'has the name or id `'
    - 'There is no size with .{1,40} that can boot'
    - '\S has no [A-Za-z ]{3,24} `'
    - 'There is no [\w ]{3,40} (`|ami-)'
