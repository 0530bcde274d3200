asyncapi: 3.0.0
info:
  title: Muster
  version: "1"
  description: >-
    Muster's public topics. Operations are as Muster sees them. A crash can repeat a record, and loses none.
    Fields, and values of enums, may be added; a reader should pass over those that it does not know.
defaultContentType: application/json
servers:
  local:
    host: 127.0.0.1:8084
    protocol: kafka
    description: The broker of `muster up`. Its address is `kafka` in `stack.json`.
channels:
  requests:
    address: muster.requests
    description: Write here; no key or header is needed. One partition, kept for 7 days. It can hold secrets. A team may have a topic of its own, muster.requests.NAME, which takes the same.
    messages:
      Fleet: {$ref: "#/components/messages/Fleet"}
      Retry: {$ref: "#/components/messages/Retry"}
      Destroy: {$ref: "#/components/messages/Destroy"}
      Stop: {$ref: "#/components/messages/Stop"}
      Start: {$ref: "#/components/messages/Start"}
      Reboot: {$ref: "#/components/messages/Reboot"}
      Extend: {$ref: "#/components/messages/Extend"}
      Ready: {$ref: "#/components/messages/Ready"}
      NotReady: {$ref: "#/components/messages/NotReady"}
      Forget: {$ref: "#/components/messages/Forget"}
      DestroyVolume: {$ref: "#/components/messages/DestroyVolume"}
      PruningFleet: {$ref: "#/components/messages/PruningFleet"}
      Scale: {$ref: "#/components/messages/Scale"}
      Rollout: {$ref: "#/components/messages/Rollout"}
      Claim: {$ref: "#/components/messages/Claim"}
      DestroyPool: {$ref: "#/components/messages/DestroyPool"}
  replies:
    address: muster.replies
    description: A reply to each request, keyed by its `requestId`. Kept for 7 days.
    messages:
      Reply: {$ref: "#/components/messages/Reply"}
  status:
    address: muster.status
    description: A machine's status at every change, keyed by name and compacted. Ignore a `version` that you have passed. With MUSTER_KEEP_HISTORY, a record without a value says that the name has been purged.
    messages:
      Status: {$ref: "#/components/messages/Status"}
  poolStatus:
    address: muster.pool-status
    description: A pool's status when it has changed, keyed by name and compacted. The last record counts. Changes close together may make one record.
    messages:
      PoolStatus: {$ref: "#/components/messages/PoolStatus"}
  deadLetters:
    address: muster.dead-letters
    description: Records that could not be used. Kept for 14 days. They can hold secrets.
    messages:
      DeadLetter: {$ref: "#/components/messages/DeadLetter"}
  events:
    address: muster.events
    description: The log, keyed by a machine's name or by /pools/NAME, and kept for ever unless MUSTER_KEEP_HISTORY is set. Only Muster's services write to it.
    messages:
      Event: {$ref: "#/components/messages/Event"}
  accounts:
    address: muster.accounts
    description: Each account's state, keyed by name and compacted.
    messages:
      Account: {$ref: "#/components/messages/Account"}
  pauses:
    address: muster.pauses
    description: Whether each account is to be paused, keyed by name and compacted.
    messages:
      Pause: {$ref: "#/components/messages/Pause"}
  audit:
    address: muster.audit
    description: The audit's entries, each keyed by an id of its own, within about a second of the write.
    messages:
      AuditEntry: {$ref: "#/components/messages/AuditEntry"}
operations:
  receiveRequest:
    action: receive
    channel: {$ref: "#/channels/requests"}
    reply:
      channel: {$ref: "#/channels/replies"}
  sendStatus:
    action: send
    channel: {$ref: "#/channels/status"}
  sendPoolStatus:
    action: send
    channel: {$ref: "#/channels/poolStatus"}
  sendDeadLetter:
    action: send
    channel: {$ref: "#/channels/deadLetters"}
  sendEvent:
    action: send
    channel: {$ref: "#/channels/events"}
  sendAccount:
    action: send
    channel: {$ref: "#/channels/accounts"}
  sendPause:
    action: send
    channel: {$ref: "#/channels/pauses"}
  sendAuditEntry:
    action: send
    channel: {$ref: "#/channels/audit"}
components:
  messages:
    AuditEntry:
      summary: One write, accepted or refused.
      payload: {$ref: "openapi.yaml#/components/schemas/AuditEntry"}
    Fleet:
      summary: A fleet, or one entry of one. All of it is accepted, or none.
      correlationId: {location: "$message.payload#/requestId"}
      payload: {$ref: ./fleet.schema.json}
    Retry:
      summary: Resets a machine's budget, and makes its current step due now.
      correlationId: {location: "$message.payload#/requestId"}
      payload: {$ref: "#/components/schemas/Retry"}
    Destroy:
      summary: Destroys a machine.
      correlationId: {location: "$message.payload#/requestId"}
      payload: {$ref: "#/components/schemas/Destroy"}
    Stop:
      summary: Switches a machine's instance off, and keeps it.
      correlationId: {location: "$message.payload#/requestId"}
      payload: {$ref: "#/components/schemas/Stop"}
    Start:
      summary: Switches a machine's instance on.
      correlationId: {location: "$message.payload#/requestId"}
      payload: {$ref: "#/components/schemas/Start"}
    Reboot:
      summary: Restarts a machine's instance.
      correlationId: {location: "$message.payload#/requestId"}
      payload: {$ref: "#/components/schemas/Reboot"}
    Extend:
      summary: Moves a machine's `expiresAt`.
      correlationId: {location: "$message.payload#/requestId"}
      payload: {$ref: "#/components/schemas/Extend"}
    Ready:
      summary: Says that a machine is ready.
      correlationId: {location: "$message.payload#/requestId"}
      payload: {$ref: "#/components/schemas/Ready"}
    NotReady:
      summary: Says that a machine is not ready.
      correlationId: {location: "$message.payload#/requestId"}
      payload: {$ref: "#/components/schemas/NotReady"}
    Forget:
      summary: Takes Muster's marks off an instance, leaves it as it is, and frees the name.
      correlationId: {location: "$message.payload#/requestId"}
      payload: {$ref: "#/components/schemas/Forget"}
    DestroyVolume:
      summary: Deletes a kept volume and its data.
      correlationId: {location: "$message.payload#/requestId"}
      payload: {$ref: "#/components/schemas/DestroyVolume"}
    PruningFleet:
      summary: A fleet whose other machines and pools are destroyed, as with `?prune=true` over HTTP.
      correlationId: {location: "$message.payload#/requestId"}
      payload: {$ref: "#/components/schemas/PruningFleet"}
    Scale:
      summary: Sets how many members a pool keeps.
      correlationId: {location: "$message.payload#/requestId"}
      payload: {$ref: "#/components/schemas/Scale"}
    Rollout:
      summary: Pauses, resumes, undoes or restarts a pool's rollout.
      correlationId: {location: "$message.payload#/requestId"}
      payload: {$ref: "#/components/schemas/Rollout"}
    Claim:
      summary: Takes an available member out of a pool. The reply has its `status`, or the problem urn:muster:problem:none-available.
      correlationId: {location: "$message.payload#/requestId"}
      payload: {$ref: "#/components/schemas/Claim"}
    DestroyPool:
      summary: Destroys a pool and its members.
      correlationId: {location: "$message.payload#/requestId"}
      payload: {$ref: "#/components/schemas/DestroyPool"}
    Reply:
      summary: Whether a request was accepted, and which statuses will reflect it.
      headers: {$ref: "#/components/schemas/Headers"}
      correlationId: {location: "$message.payload#/requestId"}
      payload: {$ref: "openapi.yaml#/components/schemas/Reply"}
    Status:
      summary: A machine's status.
      headers: {$ref: "#/components/schemas/Headers"}
      payload: {$ref: "openapi.yaml#/components/schemas/Status"}
    PoolStatus:
      summary: A pool's status.
      headers: {$ref: "#/components/schemas/Headers"}
      payload: {$ref: "openapi.yaml#/components/schemas/PoolStatus"}
    DeadLetter:
      summary: The record's own key, value and headers, unchanged, with four headers more.
      headers: {$ref: "#/components/schemas/DeadLetterHeaders"}
      contentType: application/octet-stream
    Event:
      summary: One thing that happened to a machine or a pool.
      headers: {$ref: "#/components/schemas/Headers"}
      payload: {$ref: "#/components/schemas/Event"}
    Account:
      summary: An account as its provisioner sees it.
      headers: {$ref: "#/components/schemas/Headers"}
      payload: {$ref: "openapi.yaml#/components/schemas/Account"}
    Pause:
      summary: What an operator last asked of an account.
      headers: {$ref: "#/components/schemas/Headers"}
      payload: {$ref: "#/components/schemas/Pause"}
  schemas:
    Headers:
      description: CloudEvents attributes, in binary mode.
      type: object
      required: [content-type, ce_specversion, ce_id, ce_source, ce_type, ce_time]
      properties:
        content-type: {type: string, enum: [application/json]}
        ce_specversion: {type: string}
        ce_id: {type: string}
        ce_source: {type: string, description: Such as /muster/status-service.}
        ce_type: {type: string, description: Such as io.muster.MachineStatus.}
        ce_time: {type: string, format: date-time}
        ce_subject: {type: string, description: The record's key.}
        muster-former:
          description: "On a status, as JSON: its former name, fleet, account, phase, hold, labels and pool, if one changed."
          type: string
    DeadLetterHeaders:
      type: object
      required: [muster-reason, muster-topic, muster-partition, muster-offset]
      properties:
        muster-reason: {type: string}
        muster-topic: {type: string}
        muster-partition: {type: string}
        muster-offset: {type: string}
      additionalProperties: {type: string}
    Retry:
      type: object
      required: [retry]
      properties:
        retry: {type: string, description: The machine's name.}
        adopt: {type: string, description: "The id of a stray of its name, to take in place of making an instance."}
        uid: {type: string, description: Refuse if the name now belongs to another machine.}
        requestId: {type: string, description: For 14 days a repeat gets the first reply again.}
    Destroy:
      type: object
      required: [destroy]
      properties:
        destroy: {type: string, description: The machine's name.}
        uid: {type: string, description: Refuse if the name now belongs to another machine.}
        requestId: {type: string, description: For 14 days a repeat gets the first reply again.}
    Stop:
      type: object
      required: [stop]
      properties:
        stop: {type: string, description: The machine's name.}
        uid: {type: string, description: Refuse if the name now belongs to another machine.}
        requestId: {type: string, description: For 14 days a repeat gets the first reply again.}
    Start:
      type: object
      required: [start]
      properties:
        start: {type: string, description: The machine's name.}
        uid: {type: string, description: Refuse if the name now belongs to another machine.}
        requestId: {type: string, description: For 14 days a repeat gets the first reply again.}
    Reboot:
      type: object
      required: [reboot]
      properties:
        reboot: {type: string, description: The machine's name.}
        uid: {type: string, description: Refuse if the name now belongs to another machine.}
        requestId: {type: string, description: For 14 days a repeat gets the first reply again.}
    Extend:
      type: object
      required: [extend, by]
      properties:
        extend: {type: string, description: The machine's name.}
        by: {type: string, description: A duration such as 2h.}
        uid: {type: string, description: Refuse if the name now belongs to another machine.}
        requestId: {type: string, description: For 14 days a repeat gets the first reply again.}
    Ready:
      type: object
      required: [ready]
      properties:
        ready: {type: string, description: The machine's name.}
        uid: {type: string, description: Refuse if the name now belongs to another machine.}
        requestId: {type: string, description: For 14 days a repeat gets the first reply again.}
    NotReady:
      type: object
      required: [notReady]
      properties:
        notReady: {type: string, description: The machine's name.}
        uid: {type: string, description: Refuse if the name now belongs to another machine.}
        requestId: {type: string, description: For 14 days a repeat gets the first reply again.}
    Forget:
      type: object
      required: [forget]
      properties:
        forget: {type: string, description: The machine's name.}
        force: {type: boolean, description: Drop the record even if the cloud cannot take the marks off.}
        uid: {type: string, description: Refuse if the name now belongs to another machine.}
        requestId: {type: string, description: For 14 days a repeat gets the first reply again.}
    DestroyVolume:
      type: object
      required: [destroyVolume]
      properties:
        destroyVolume: {type: string, description: MACHINE/VOLUME.}
        requestId: {type: string, description: For 14 days a repeat gets the first reply again.}
    PruningFleet:
      type: object
      required: [prune]
      properties:
        prune: {type: boolean}
        fleet: {type: string}
        defaults: {$ref: "./fleet.schema.json#/$defs/fleet/properties/defaults"}
        machines: {$ref: "./fleet.schema.json#/$defs/fleet/properties/machines"}
        pools: {$ref: "./fleet.schema.json#/$defs/fleet/properties/pools"}
        requestId: {type: string, description: For 14 days a repeat gets the first reply again.}
    Scale:
      type: object
      required: [scale, count]
      properties:
        scale: {type: string, description: The pool's name.}
        count: {type: integer, minimum: 0, maximum: 10000}
        requestId: {type: string, description: For 14 days a repeat gets the first reply again.}
    Rollout:
      type: object
      required: [rollout, action]
      properties:
        rollout: {type: string, description: The pool's name.}
        action: {$ref: "openapi.yaml#/components/schemas/RolloutAction"}
        requestId: {type: string, description: For 14 days a repeat gets the first reply again.}
    Claim:
      type: object
      required: [claim]
      properties:
        claim: {type: string, description: The pool's name.}
        ttl: {type: string, description: "A duration such as 2h, from now. The machine is destroyed when it ends."}
        labels: {type: object, additionalProperties: {type: string}, description: It gets these besides its own.}
        requestId: {type: string, description: For 14 days a repeat gets the first reply again.}
    DestroyPool:
      type: object
      required: [destroyPool]
      properties:
        destroyPool: {type: string, description: The pool's name.}
        requestId: {type: string, description: For 14 days a repeat gets the first reply again.}
    Pause:
      type: object
      required: [account, paused, actor]
      properties:
        account: {type: string}
        paused: {type: boolean}
        actor: {type: string}
    Event:
      description: Not every event counts, since it may be a repeat or have been overtaken. Status shows what did.
      type: object
      required: [schema, type, name, uid, writer, sequence, at, data]
      properties:
        schema: {type: integer, description: Raised only for a change that a reader must not ignore.}
        type: {type: string}
        name: {type: string, description: "A machine's name, or /pools/NAME for an event of a pool."}
        uid: {type: string}
        writer: {$ref: "openapi.yaml#/components/schemas/Service"}
        sequence: {type: integer, format: int64, description: "Counts from 1 for each name and writer, across uids."}
        at: {type: string, format: date-time, description: The writer's clock. The log's order says what came first.}
        data: {type: object}
      oneOf:
        - properties: {type: {const: ProvisionRequested}, data: {$ref: "#/components/schemas/ProvisionRequested"}}
        - description: No event, but says that every service drops the name. Its next events count from 1 again.
          properties: {type: {const: Purged}}
        - description: No event, but what a name's trimmed events came to. Only a restored log has any, and its data is internal.
          properties: {type: {const: Snapshot}}
        - description: No event, but the installation's id and accounts, under the key /installation. Only a restored log has one.
          properties: {type: {const: Installation}}
        - properties: {type: {const: RetryRequested}, data: {$ref: "#/components/schemas/RetryRequested"}}
        - properties: {type: {const: DestroyRequested}, data: {$ref: "#/components/schemas/DestroyRequested"}}
        - properties: {type: {const: PowerRequested}, data: {$ref: "#/components/schemas/PowerRequested"}}
        - properties: {type: {const: ExtendRequested}, data: {$ref: "#/components/schemas/ExtendRequested"}}
        - properties: {type: {const: ReadySignalled}, data: {$ref: "#/components/schemas/ReadySignalled"}}
        - properties: {type: {const: ForgetRequested}, data: {$ref: "#/components/schemas/ForgetRequested"}}
        - properties: {type: {const: VolumeDestroyRequested}, data: {$ref: "#/components/schemas/VolumeDestroyRequested"}}
        - properties: {type: {const: AttemptStarted}, data: {$ref: "#/components/schemas/AttemptStarted"}}
        - properties: {type: {const: InstanceCreated}, data: {$ref: "#/components/schemas/InstanceCreated"}}
        - properties: {type: {const: ProvisionSucceeded}, data: {$ref: "#/components/schemas/ProvisionSucceeded"}}
        - properties: {type: {const: ProvisionFailed}, data: {$ref: "#/components/schemas/ProvisionFailed"}}
        - properties: {type: {const: ProvisionHeld}, data: {$ref: "#/components/schemas/ProvisionHeld"}}
        - properties: {type: {const: ProvisionResumed}, data: {$ref: "#/components/schemas/ProvisionResumed"}}
        - properties: {type: {const: AttemptClosed}, data: {$ref: "#/components/schemas/AttemptClosed"}}
        - properties: {type: {const: DriftObserved}, data: {$ref: "#/components/schemas/DriftObserved"}}
        - properties: {type: {const: InstanceFound}, data: {$ref: "#/components/schemas/InstanceFound"}}
        - properties: {type: {const: ReacquireStarted}, data: {$ref: "#/components/schemas/ReacquireStarted"}}
        - properties: {type: {const: DeleteStarted}, data: {$ref: "#/components/schemas/DeleteStarted"}}
        - properties: {type: {const: MachineDestroyed}, data: {$ref: "#/components/schemas/MachineDestroyed"}}
        - properties: {type: {const: SizesChosen}, data: {$ref: "#/components/schemas/SizesChosen"}}
        - properties: {type: {const: AdoptionStarted}, data: {$ref: "#/components/schemas/AdoptionStarted"}}
        - properties: {type: {const: RebootStarted}, data: {$ref: "#/components/schemas/RebootStarted"}}
        - properties: {type: {const: PowerChanged}, data: {$ref: "#/components/schemas/PowerChanged"}}
        - properties: {type: {const: InstanceAdjusted}, data: {$ref: "#/components/schemas/InstanceAdjusted"}}
        - properties: {type: {const: ReadinessObserved}, data: {$ref: "#/components/schemas/ReadinessObserved"}}
        - properties: {type: {const: VolumeStarted}, data: {$ref: "#/components/schemas/VolumeStarted"}}
        - properties: {type: {const: VolumeObserved}, data: {$ref: "#/components/schemas/VolumeObserved"}}
        - properties: {type: {const: VolumeFailed}, data: {$ref: "#/components/schemas/VolumeFailed"}}
        - properties: {type: {const: VolumeGone}, data: {$ref: "#/components/schemas/VolumeGone"}}
        - properties: {type: {const: MachineForgotten}, data: {$ref: "#/components/schemas/MachineForgotten"}}
        - properties: {type: {const: RetryScheduled}, data: {$ref: "#/components/schemas/RetryScheduled"}}
        - properties: {type: {const: ProvisionSuspended}, data: {$ref: "#/components/schemas/ProvisionSuspended"}}
        - properties: {type: {const: ProvisionAbandoned}, data: {$ref: "#/components/schemas/ProvisionAbandoned"}}
        - properties: {type: {const: ProvisionSkipped}, data: {$ref: "#/components/schemas/ProvisionSkipped"}}
        - properties: {type: {const: PoolApplied}, data: {$ref: "#/components/schemas/PoolApplied"}}
        - properties: {type: {const: PoolScaled}, data: {$ref: "#/components/schemas/PoolScaled"}}
        - properties: {type: {const: RolloutRequested}, data: {$ref: "#/components/schemas/RolloutRequested"}}
        - properties: {type: {const: PoolDestroyRequested}, data: {$ref: "#/components/schemas/PoolDestroyRequested"}}
        - properties: {type: {const: MemberFailed}, data: {$ref: "#/components/schemas/MemberFailed"}}
        - properties: {type: {const: SpecWorked}, data: {$ref: "#/components/schemas/SpecWorked"}}
        - properties: {type: {const: RolloutFinished}, data: {$ref: "#/components/schemas/RolloutFinished"}}
        - properties: {type: {const: HealingHeld}, data: {$ref: "#/components/schemas/HealingHeld"}}
        - properties: {type: {const: HealingResumed}, data: {$ref: "#/components/schemas/HealingResumed"}}
    ProvisionRequested:
      description: A new machine, or a new spec for one.
      type: object
      required: [revision, cause, installation, fleet, spec]
      properties:
        revision: {type: integer}
        cause: {$ref: "#/components/schemas/Cause"}
        installation: {type: string, description: The id that marks all its resources in the cloud.}
        fleet: {type: string}
        spec: {$ref: "#/components/schemas/Spec"}
        replaces: {type: string, description: The uid that is to be destroyed first.}
        expiresAt: {type: string, format: date-time, description: When its `ttl` ends.}
        inPlace: {type: boolean, description: Whether security groups and volumes follow the spec in place.}
        member: {$ref: "#/components/schemas/Membership"}
    RetryRequested:
      type: object
      required: [revision, cause]
      properties:
        adopt: {type: string, description: The id of the stray that the machine is to take.}
        revision: {type: integer}
        cause: {$ref: "#/components/schemas/Cause"}
    DestroyRequested:
      type: object
      required: [revision, cause]
      properties:
        revision: {type: integer}
        cause: {$ref: "#/components/schemas/Cause"}
    PowerRequested:
      type: object
      required: [revision, cause, action]
      properties:
        revision: {type: integer}
        cause: {$ref: "#/components/schemas/Cause"}
        action: {type: string, enum: [stop, start, reboot]}
    ExtendRequested:
      type: object
      required: [revision, cause, expiresAt]
      properties:
        revision: {type: integer}
        cause: {$ref: "#/components/schemas/Cause"}
        expiresAt: {type: string, format: date-time}
    ReadySignalled:
      description: It is about the instance of the moment, and not about a later one.
      type: object
      required: [revision, cause, ready]
      properties:
        revision: {type: integer}
        cause: {$ref: "#/components/schemas/Cause"}
        ready: {type: boolean}
    ForgetRequested:
      type: object
      required: [revision, cause, force]
      properties:
        revision: {type: integer}
        cause: {$ref: "#/components/schemas/Cause"}
        force: {type: boolean}
    VolumeDestroyRequested:
      description: It counts even for a machine that is destroyed or forgotten.
      type: object
      required: [revision, cause, volume]
      properties:
        revision: {type: integer}
        cause: {$ref: "#/components/schemas/Cause"}
        volume: {type: string, description: The kept volume's name.}
    AttemptStarted:
      description: Opens an attempt. All that it creates is marked with its token.
      type: object
      required: [revision, token, launch, patience]
      properties:
        revision: {type: integer}
        token: {type: string}
        launch: {$ref: "#/components/schemas/Launch"}
        patience: {$ref: "#/components/schemas/Patience"}
    InstanceCreated:
      type: object
      required: [token, instance, seen]
      properties:
        token: {type: string}
        instance: {$ref: "#/components/schemas/Instance"}
        seen: {type: boolean, description: "Whether a read showed it, and not just the reply to the create."}
    ProvisionSucceeded:
      type: object
      required: [token, instance]
      properties:
        token: {type: string}
        instance: {$ref: "#/components/schemas/Instance"}
    ProvisionFailed:
      description: The cloud's error, with no judgement.
      type: object
      required: [revision, failure]
      properties:
        revision: {type: integer}
        token: {type: string}
        failure: {$ref: "#/components/schemas/Failure"}
    ProvisionHeld:
      description: The machine joins a hold without asking the cloud.
      type: object
      required: [revision, failure, diagnosis, hold, probeInterval]
      properties:
        revision: {type: integer}
        failure: {$ref: "#/components/schemas/Failure"}
        diagnosis: {$ref: "#/components/schemas/Diagnosis"}
        hold: {$ref: "#/components/schemas/Hold"}
        probeInterval: {type: string, format: duration}
    ProvisionResumed:
      description: The machine's hold is over.
      type: object
      required: [revision]
      properties:
        revision: {type: integer}
        placement: {$ref: "#/components/schemas/Placement"}
    AttemptClosed:
      description: The attempt is over. Nothing of it is left in the cloud, unless it is released, or was lost and its machine is protected.
      type: object
      required: [token, reason]
      properties:
        token: {type: string}
        reason: {$ref: "#/components/schemas/Closure"}
    InstanceFound:
      description: The instance that was lost shows again.
      type: object
      required: [token, instance, warnings]
      properties:
        token: {type: string}
        instance: {$ref: "#/components/schemas/Instance"}
        warnings: {type: array, items: {$ref: "openapi.yaml#/components/schemas/Warning"}}
    ReacquireStarted:
      description: The new spec has been checked against the instance, which may now be handed back to be taken again.
      type: object
      required: [revision, token]
      properties:
        revision: {type: integer}
        token: {type: string}
    DeleteStarted:
      description: Written before the first delete is sent. It changes no state.
      type: object
      required: [token, reason, swept]
      properties:
        token: {type: string}
        instanceId: {type: string}
        reason: {type: string, enum: [destroy, rebuild, rebuild-protected, reacquire, never-provisioned, twin, destroy-volume]}
        swept: {type: boolean, description: Whether a sweep found the instance.}
    DriftObserved:
      description: How the instance is now.
      type: object
      required: [token, instance, warnings, labels]
      properties:
        token: {type: string}
        instance: {$ref: "#/components/schemas/Instance"}
        warnings: {type: array, items: {$ref: "openapi.yaml#/components/schemas/Warning"}}
        labels: {type: object, additionalProperties: {type: string}}
    MachineDestroyed:
      type: object
      properties: {}
    SizesChosen:
      description: The sizes that have the cores and memory asked for, smallest first.
      type: object
      required: [revision, sizes]
      properties:
        revision: {type: integer}
        sizes: {type: array, items: {type: string}}
    AdoptionStarted:
      description: Opens an attempt with an instance that exists already.
      type: object
      required: [revision, token, launch, patience, instance, traits]
      properties:
        revision: {type: integer}
        token: {type: string}
        launch: {$ref: "#/components/schemas/Launch"}
        patience: {$ref: "#/components/schemas/Patience"}
        instance: {$ref: "#/components/schemas/Instance"}
        traits: {$ref: "#/components/schemas/Traits"}
    RebootStarted:
      description: Written before a reboot is sent.
      type: object
      required: [token]
      properties:
        token: {type: string}
    PowerChanged:
      description: The instance has stopped, started or rebooted.
      type: object
      required: [token, action, instance]
      properties:
        token: {type: string}
        action: {type: string, enum: [stop, start, reboot]}
        instance: {$ref: "#/components/schemas/Instance"}
    InstanceAdjusted:
      description: The instance now has these security groups, and these volumes besides its kept ones.
      type: object
      required: [token, securityGroups, volumes]
      properties:
        token: {type: string}
        securityGroups: {type: array, items: {type: string}}
        volumes: {type: array, items: {$ref: "#/components/schemas/Volume"}}
    ReadinessObserved:
      description: The check has begun to pass, or has the `problem`.
      type: object
      required: [token, checkedSince]
      properties:
        token: {type: string}
        checkedSince: {type: string, format: date-time, description: Tells this round of checks from earlier ones.}
        problem: {type: string}
    VolumeStarted:
      description: Written before a kept volume is made. The volume is marked with `token`.
      type: object
      required: [attempt, token, volume]
      properties:
        attempt: {type: string, description: The token of the attempt that makes it.}
        token: {type: string}
        volume: {$ref: "#/components/schemas/Volume"}
        zone: {type: string}
    VolumeObserved:
      description: A kept volume exists.
      type: object
      required: [token, id, sizeGb]
      properties:
        token: {type: string}
        id: {type: string}
        sizeGb: {type: integer}
        attachedTo: {type: string, description: The token of the attempt whose instance has it.}
    VolumeFailed:
      description: A kept volume cannot be looked for, or deleted.
      type: object
      required: [token, failure]
      properties:
        token: {type: string}
        failure: {$ref: "#/components/schemas/Failure"}
    VolumeGone:
      description: A kept volume was never made, or has been deleted.
      type: object
      required: [token, reason]
      properties:
        token: {type: string}
        reason: {$ref: "#/components/schemas/Closure"}
    MachineForgotten:
      type: object
      properties: {}
    RetryScheduled:
      type: object
      required: [failure, diagnosis, at]
      properties:
        failure:
          description: The sequence number of the ProvisionFailed that it answers.
          type: integer
          format: int64
        diagnosis: {$ref: "#/components/schemas/Diagnosis"}
        at: {type: string, format: date-time}
        placement: {$ref: "#/components/schemas/Placement"}
        ruledOut:
          description: From now on, the sizes and places that cannot work. A part that is left out stands for any.
          type: array
          items: {$ref: "#/components/schemas/Placement"}
    ProvisionSuspended:
      type: object
      required: [failure, diagnosis, hold, probeInterval]
      properties:
        failure: {type: integer, format: int64}
        diagnosis: {$ref: "#/components/schemas/Diagnosis"}
        hold: {$ref: "#/components/schemas/Hold"}
        probeInterval: {type: string, format: duration}
    ProvisionAbandoned:
      type: object
      required: [failure, diagnosis]
      properties:
        failure: {type: integer, format: int64}
        diagnosis: {$ref: "#/components/schemas/Diagnosis"}
    ProvisionSkipped:
      type: object
      required: [failure, diagnosis]
      properties:
        failure: {type: integer, format: int64}
        diagnosis: {$ref: "#/components/schemas/Diagnosis"}
    PoolApplied:
      description: A new pool, or a new spec, count or limits for one.
      type: object
      required: [revision, cause, installation, fleet, count, spec, limits]
      properties:
        revision: {type: integer}
        cause: {$ref: "#/components/schemas/Cause"}
        installation: {type: string, description: The id that marks all its members' resources in the cloud.}
        fleet: {type: string}
        count: {type: integer}
        spec: {$ref: "#/components/schemas/PoolSpec"}
        limits: {$ref: "#/components/schemas/PoolLimits"}
    PoolScaled:
      type: object
      required: [revision, cause, count]
      properties:
        revision: {type: integer}
        cause: {$ref: "#/components/schemas/Cause"}
        count: {type: integer}
    RolloutRequested:
      type: object
      required: [revision, cause, action]
      properties:
        revision: {type: integer}
        cause: {$ref: "#/components/schemas/Cause"}
        action: {$ref: "openapi.yaml#/components/schemas/RolloutAction"}
    PoolDestroyRequested:
      type: object
      required: [revision, cause]
      properties:
        revision: {type: integer}
        cause: {$ref: "#/components/schemas/Cause"}
    MemberFailed:
      description: A new member has failed before it was ever available. It counts towards the brake.
      type: object
      required: [member, id, fallback, what]
      properties:
        member: {type: string}
        id: {type: string, description: "Tells this failure from any other of that name, so that it counts once."}
        fallback: {type: boolean, description: "Whether it was made from the last spec that worked, in place of the pool's own."}
        what: {type: string, description: "How it failed, in words."}
        error: {$ref: "openapi.yaml#/components/schemas/CloudError"}
        diagnosis: {$ref: "#/components/schemas/Diagnosis"}
    SpecWorked:
      description: A member has become available, which ends a row of failures.
      type: object
      required: [fallback]
      properties:
        fallback: {type: boolean}
    RolloutFinished:
      description: Every member has the pool's spec, and has been available.
      type: object
      properties: {}
    HealingHeld:
      description: More members are unavailable than the pool may replace.
      type: object
      properties: {}
    HealingResumed:
      type: object
      properties: {}
    PoolSpec:
      type: object
      required: [entries, spread]
      properties:
        entries:
          description: The pool's own keys, and then each entry of its `overflow` laid over those.
          type: array
          items: {$ref: "#/components/schemas/Spec"}
        spread: {type: boolean}
    PoolLimits:
      type: object
      required: [maxSurge, maxUnavailable, brakeAfter, overflowAfter]
      properties:
        maxSurge: {$ref: "#/components/schemas/Amount"}
        maxUnavailable: {$ref: "#/components/schemas/Amount"}
        brakeAfter: {type: integer}
        heal: {$ref: "#/components/schemas/Healing"}
        maxAge: {type: string, format: duration}
        overflowAfter: {type: string, format: duration}
    Healing:
      description: Absent for a pool that does not heal.
      type: object
      required: [after, atMost]
      properties:
        after: {type: string, format: duration}
        atMost: {$ref: "#/components/schemas/Amount"}
    Amount:
      description: A number of members, or a percentage of the pool's count.
      type: object
      required: [value, percent]
      properties:
        value: {type: integer}
        percent: {type: boolean}
    Membership:
      description: A machine's place in a pool.
      type: object
      required: [pool, revision]
      properties:
        pool: {type: string}
        revision: {type: integer, description: That of the pool's spec which it was last given.}
        moves: {type: integer, description: How often it has overflowed.}
        pinned: {type: boolean, description: "Whether it is protected by its own wish, whatever the pool's spec says."}
        claim: {type: string, description: "Present once it is claimed, and no longer a member: the claim's request id, or empty."}
    Closure:
      type: string
      enum: [never-sent, refused, no-trace, deleted, lost, released]
    Cause:
      type: object
      required: [actor]
      properties:
        team: {type: string, description: "The actor's teams, with commas between them."}
        actor: {type: string, description: "Who asked: a caller, a topic, `(ttl)`, `(readyUrl)` or `(pool NAME)`."}
        requestId: {type: string}
        requestOffset: {type: integer, format: int64, description: On muster.requests. Absent if it came over HTTP.}
        pool: {$ref: "#/components/schemas/ByPool"}
    ByPool:
      description: The pool whose rule has made a wish, and its revision at the time.
      type: object
      required: [name, revision, rule]
      properties:
        name: {type: string}
        revision: {type: integer}
        rule: {type: string, enum: [scale-up, scale-down, roll, heal, discard, overflow, update, destroy]}
    Spec:
      description: A fleet's entry, as it was read for one machine.
      type: object
      required: [account, choices, build, labels, protect, whenBusy]
      properties:
        account: {type: string}
        choices: {$ref: "#/components/schemas/Choices"}
        build: {$ref: "#/components/schemas/Build"}
        labels: {type: object, additionalProperties: {type: string}}
        giveUpAfter: {type: string, format: duration}
        protect: {type: boolean}
        whenBusy: {type: string, enum: [wait, skip]}
        keptVolumes: {type: array, items: {$ref: "#/components/schemas/Volume"}}
        ready: {$ref: "#/components/schemas/ReadyCheck"}
        ttl: {type: string, format: duration}
        priority: {type: integer}
        adopt: {type: string, description: The id of the instance to take over.}
    ReadyCheck:
      type: object
      required: [kind, within]
      properties:
        kind: {type: string, enum: [tcp, http, signal]}
        port: {type: integer}
        path: {type: string}
        address: {type: string, enum: [private, public]}
        within: {type: string, format: duration}
    Choices:
      type: object
      required: [sizes, zones, networks, firstPlace]
      properties:
        sizes: {type: array, items: {type: string}}
        zones: {type: array, items: {type: string}}
        networks: {type: array, items: {type: string}}
        firstPlace: {type: integer, description: "How many places to skip at first, from `spread`."}
        hardware: {$ref: "#/components/schemas/Hardware"}
    Hardware:
      type: object
      required: [cores, memoryMib]
      properties:
        cores: {type: integer}
        memoryMib: {type: integer}
    Build:
      type: object
      required: [securityGroups, volumes, options]
      properties:
        image: {type: string}
        securityGroups: {type: array, items: {type: string}}
        sshKey: {type: string}
        diskGb: {type: integer}
        diskType: {type: string}
        volumes: {type: array, items: {$ref: "#/components/schemas/Volume"}}
        publicIp: {type: boolean}
        userData: {type: string, description: Encrypted.}
        options: {type: object, description: "What only the account's cloud has, in a form of Muster's own."}
        expand: {type: boolean, description: Whether the placeholders in the user data are filled in.}
    Volume:
      type: object
      required: [sizeGb]
      properties:
        sizeGb: {type: integer}
        type: {type: string}
        name: {type: string}
    Launch:
      description: A spec's names, resolved for one attempt.
      type: object
      required: [identity, placement, ids, demand]
      properties:
        identity: {type: string, description: "The endpoint, region and project."}
        placement: {$ref: "#/components/schemas/Placement"}
        imageId: {type: string}
        ids: {type: object, additionalProperties: {type: string}}
        demand: {type: object, additionalProperties: {type: integer}}
        adopted: {type: boolean, description: Whether somebody else made the instance.}
    Placement:
      description: What is absent is left to the cloud.
      type: object
      properties:
        size: {type: string}
        zone: {type: string}
        network: {type: string}
    Patience:
      type: object
      required: [settleTime, buildTimeout, deleteTimeout]
      properties:
        settleTime: {type: string, format: duration}
        buildTimeout: {type: string, format: duration}
        deleteTimeout: {type: string, format: duration}
    Instance:
      type: object
      required: [id]
      properties:
        id: {type: string}
        state: {type: string}
        zone: {type: string}
        privateAddress: {type: string}
        publicAddress: {type: string}
        hostname: {type: string}
        addresses: {type: array, items: {type: string}, description: "All that it has, if that is more than those two."}
    Traits:
      description: What an instance was like when it was adopted. Each thing is given as every name that a fleet may call it by.
      type: object
      required: [image, size, networks, securityGroups, disks]
      properties:
        image: {type: array, items: {type: string}}
        size: {type: array, items: {type: string}}
        hardware: {$ref: "#/components/schemas/Hardware"}
        networks: {type: array, items: {type: string}}
        securityGroups: {type: array, items: {type: array, items: {type: string}}}
        sshKey: {type: string}
        publicIp: {type: boolean}
        disks: {type: array, items: {$ref: "#/components/schemas/Disk"}}
    Disk:
      type: object
      required: [id, root, goesWithInstance]
      properties:
        id: {type: string}
        sizeGb: {type: integer}
        root: {type: boolean}
        goesWithInstance: {type: boolean, description: Whether the cloud deletes it with the instance.}
    Failure:
      type: object
      required: [during, error, outcome, placement, demand]
      properties:
        during:
          type: string
          enum: [prepare, create, build, assemble, finish, run, wait, stop, start, reboot, observe, delete, release]
        error: {$ref: "openapi.yaml#/components/schemas/CloudError"}
        outcome: {type: string, enum: [none, exists, unknown], description: What it left in the cloud.}
        placement: {$ref: "#/components/schemas/Placement"}
        demand: {type: object, additionalProperties: {type: integer}}
        evidence: {$ref: "#/components/schemas/Evidence"}
    Evidence:
      description: What the provisioner knew besides the error. What is left out is not known.
      type: object
      properties:
        likeBuilt:
          description: When a machine with the same build, size and place was last provisioned in this account.
          type: string
          enum: [within-the-hour, earlier]
        worksIn: {$ref: "#/components/schemas/Placement"}
        namesExist: {type: boolean, description: Whether a fresh lookup found all that the spec names.}
        fullQuota: {type: string, description: A resource whose usage figures leave no room.}
        loginWorks: {type: boolean, description: Whether the call followed a fresh login.}
        ended: {type: boolean, description: "Whether the cloud says that a lost instance has ended, and does not merely fail to show it."}
    Diagnosis:
      type: object
      required: [category, rule, advice, anotherSizeMayHelp]
      properties:
        category: {$ref: "openapi.yaml#/components/schemas/Category"}
        rule: {type: string}
        advice: {type: string}
        limit: {$ref: "openapi.yaml#/components/schemas/Limit"}
        anotherSizeMayHelp: {type: boolean}
        weak: {type: boolean}
        settlesWithin: {type: string, format: duration}
        evidence: {type: string}
    Hold:
      type: object
      required: [account, kind, subject]
      properties:
        account: {type: string}
        kind: {type: string, enum: [credentials, quota, capacity, paused, machine]}
        subject: {type: string}
