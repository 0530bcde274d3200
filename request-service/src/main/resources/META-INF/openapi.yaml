openapi: 3.1.0
info:
  title: Muster
  version: "1"
  description: >-
    Gets machines from AWS, Azure, OpenStack and MAAS, and keeps going when the cloud says no.
    Fields, and values of enums, may be added; a client should pass over those that it does not know.
security:
  - token: []
tags:
  - name: Machines
  - name: Pools
  - name: Volumes
  - name: Troubles
  - name: Accounts
paths:
  /v1/machines:
    post:
      operationId: applyFleet
      tags: [Machines]
      summary: Ask for the machines and pools of a fleet
      description: All of it is accepted, or none. A machine or pool that it does not list is left alone, unless it prunes.
      parameters:
        - $ref: "#/components/parameters/replace"
        - $ref: "#/components/parameters/prune"
        - $ref: "#/components/parameters/idempotencyKey"
        - $ref: "#/components/parameters/ifMatch"
        - $ref: "#/components/parameters/ifNoneMatch"
      requestBody: {$ref: "#/components/requestBodies/Fleet"}
      responses:
        "202": {$ref: "#/components/responses/Accepted"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/Conflict"}
        "412": {$ref: "#/components/responses/PreconditionFailed"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/KeyReused"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Failed"}
    get:
      operationId: listMachines
      tags: [Machines]
      summary: List statuses by name, destroyed and forgotten machines included
      parameters:
        - $ref: "#/components/parameters/names"
        - $ref: "#/components/parameters/fleets"
        - $ref: "#/components/parameters/accounts"
        - $ref: "#/components/parameters/phases"
        - $ref: "#/components/parameters/holds"
        - $ref: "#/components/parameters/labels"
        - $ref: "#/components/parameters/pools"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Machines"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Failed"}
    delete:
      operationId: destroyFleet
      tags: [Machines]
      summary: Destroy all of a fleet's machines and pools, or none
      parameters:
        - {name: fleet, in: query, required: true, schema: {type: string}}
        - $ref: "#/components/parameters/idempotencyKey"
        - name: dryRun
          in: query
          description: Answer as the destroy would, and change nothing.
          schema: {type: boolean, const: true}
      responses:
        "200":
          description: What a dry run found.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Reply"}
        "202": {$ref: "#/components/responses/Accepted"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "422": {$ref: "#/components/responses/KeyReused"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Failed"}
  /v1/machines/{name}:
    get:
      operationId: getMachine
      tags: [Machines]
      summary: Read a machine's status
      description: It is never a 404 after an accepted write.
      parameters:
        - $ref: "#/components/parameters/machine"
      responses:
        "200":
          description: The status.
          headers:
            ETag: {description: "The revision in quotes, for `If-Match`.", schema: {type: string}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Status"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Failed"}
    delete:
      operationId: destroyMachine
      tags: [Machines]
      summary: Destroy a machine
      parameters:
        - $ref: "#/components/parameters/machine"
        - $ref: "#/components/parameters/uid"
        - $ref: "#/components/parameters/idempotencyKey"
        - $ref: "#/components/parameters/ifMatch"
        - $ref: "#/components/parameters/ifNoneMatch"
        - name: dryRun
          in: query
          description: Answer as the destroy would, and change nothing.
          schema: {type: boolean, default: false}
      responses:
        "200":
          description: What a dry run found.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Reply"}
        "202": {$ref: "#/components/responses/Accepted"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "412": {$ref: "#/components/responses/PreconditionFailed"}
        "422": {$ref: "#/components/responses/KeyReused"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Failed"}
  /v1/machines/{name}/history:
    get:
      operationId: getHistory
      tags: [Machines]
      summary: Read what has happened to a name, oldest first and across uids
      parameters:
        - $ref: "#/components/parameters/machine"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/History"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Failed"}
  /v1/machines/{name}/retry:
    post:
      operationId: retryMachine
      tags: [Troubles]
      summary: Reset a machine's budget, and make its current step due now
      parameters:
        - {name: adopt, in: query, description: "The id of a stray of the machine's name, to take in place of making an instance.", schema: {type: string}}
        - $ref: "#/components/parameters/machine"
        - $ref: "#/components/parameters/uid"
        - $ref: "#/components/parameters/idempotencyKey"
        - $ref: "#/components/parameters/ifMatch"
        - $ref: "#/components/parameters/ifNoneMatch"
      responses:
        "202": {$ref: "#/components/responses/Accepted"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "412": {$ref: "#/components/responses/PreconditionFailed"}
        "422": {$ref: "#/components/responses/KeyReused"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Failed"}
  /v1/machines/{name}/stop:
    post:
      operationId: stopMachine
      tags: [Machines]
      summary: Switch a machine's instance off, and keep it
      parameters:
        - $ref: "#/components/parameters/machine"
        - $ref: "#/components/parameters/uid"
        - $ref: "#/components/parameters/idempotencyKey"
        - $ref: "#/components/parameters/ifMatch"
        - $ref: "#/components/parameters/ifNoneMatch"
      responses:
        "202": {$ref: "#/components/responses/Accepted"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "412": {$ref: "#/components/responses/PreconditionFailed"}
        "422": {$ref: "#/components/responses/KeyReused"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Failed"}
  /v1/machines/{name}/start:
    post:
      operationId: startMachine
      tags: [Machines]
      summary: Switch a machine's instance on
      description: A start that the cloud refuses is held and resumed as a create is, and never costs the instance.
      parameters:
        - $ref: "#/components/parameters/machine"
        - $ref: "#/components/parameters/uid"
        - $ref: "#/components/parameters/idempotencyKey"
        - $ref: "#/components/parameters/ifMatch"
        - $ref: "#/components/parameters/ifNoneMatch"
      responses:
        "202": {$ref: "#/components/responses/Accepted"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "412": {$ref: "#/components/responses/PreconditionFailed"}
        "422": {$ref: "#/components/responses/KeyReused"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Failed"}
  /v1/machines/{name}/reboot:
    post:
      operationId: rebootMachine
      tags: [Machines]
      summary: Restart a machine's instance
      parameters:
        - $ref: "#/components/parameters/machine"
        - $ref: "#/components/parameters/uid"
        - $ref: "#/components/parameters/idempotencyKey"
        - $ref: "#/components/parameters/ifMatch"
        - $ref: "#/components/parameters/ifNoneMatch"
      responses:
        "202": {$ref: "#/components/responses/Accepted"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "412": {$ref: "#/components/responses/PreconditionFailed"}
        "422": {$ref: "#/components/responses/KeyReused"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Failed"}
  /v1/machines/{name}/extend:
    post:
      operationId: extendMachine
      tags: [Machines]
      summary: Move a machine's `expiresAt`
      parameters:
        - $ref: "#/components/parameters/machine"
        - $ref: "#/components/parameters/uid"
        - $ref: "#/components/parameters/idempotencyKey"
        - $ref: "#/components/parameters/ifMatch"
        - $ref: "#/components/parameters/ifNoneMatch"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Extension"}
      responses:
        "202": {$ref: "#/components/responses/Accepted"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "412": {$ref: "#/components/responses/PreconditionFailed"}
        "422": {$ref: "#/components/responses/KeyReused"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Failed"}
  /v1/machines/{name}/ready:
    post:
      operationId: markReady
      tags: [Machines]
      summary: Say whether a machine is ready
      description: Its spec must have `ready`. Without a body, it is ready.
      parameters:
        - $ref: "#/components/parameters/machine"
        - $ref: "#/components/parameters/uid"
        - $ref: "#/components/parameters/idempotencyKey"
        - $ref: "#/components/parameters/ifMatch"
        - $ref: "#/components/parameters/ifNoneMatch"
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Signal"}
      responses:
        "202": {$ref: "#/components/responses/Accepted"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "412": {$ref: "#/components/responses/PreconditionFailed"}
        "422": {$ref: "#/components/responses/KeyReused"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Failed"}
  /v1/machines/{name}/forget:
    post:
      operationId: forgetMachine
      tags: [Machines]
      summary: Take Muster's marks off an instance, leave it as it is, and free the name
      parameters:
        - $ref: "#/components/parameters/machine"
        - $ref: "#/components/parameters/uid"
        - name: force
          in: query
          description: Drop the record even if the cloud cannot take the marks off.
          schema: {type: boolean, default: false}
        - $ref: "#/components/parameters/idempotencyKey"
        - $ref: "#/components/parameters/ifMatch"
        - $ref: "#/components/parameters/ifNoneMatch"
      responses:
        "202": {$ref: "#/components/responses/Accepted"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "412": {$ref: "#/components/responses/PreconditionFailed"}
        "422": {$ref: "#/components/responses/KeyReused"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Failed"}
  /v1/machines/{name}/logs:
    get:
      operationId: getSerialConsole
      tags: [Machines]
      summary: Read the end of an instance's serial console
      description: It can hold secrets, so it needs the right to write. A machine without an instance gets a 409.
      parameters:
        - $ref: "#/components/parameters/machine"
      responses:
        "200":
          description: What the cloud has now.
          headers:
            Cache-Control: {schema: {type: string, const: no-store}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ConsoleOutput"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "424": {$ref: "#/components/responses/CloudFailed"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "501": {$ref: "#/components/responses/CloudCannot"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Failed"}
  /v1/ready/{name}/{proof}:
    post:
      operationId: signalReady
      tags: [Machines]
      summary: A machine's `readyUrl`, at which it says that it is ready
      description: >-
        It needs no token. It takes any body of up to 64 KiB, such as that of cloud-init's `phone_home`, and ignores it.
        A wrong proof, an unknown name and a former uid all get the same 404.
      security: []
      parameters:
        - $ref: "#/components/parameters/machine"
        - {name: proof, in: path, required: true, description: Good for one uid., schema: {type: string}}
      responses:
        "204": {description: The signal is durable.}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Failed"}
  /v1/specs:
    get:
      operationId: listSpecs
      tags: [Machines]
      summary: List what was last applied to each machine, by name
      description: >-
        It leaves out machines that are destroyed or forgotten, or are going to be, so a short page may have a `next`.
        A pool's members come only with `name` or `pool`, and claimed machines only with `name`.
      parameters:
        - $ref: "#/components/parameters/names"
        - $ref: "#/components/parameters/fleets"
        - $ref: "#/components/parameters/accounts"
        - $ref: "#/components/parameters/phases"
        - $ref: "#/components/parameters/holds"
        - $ref: "#/components/parameters/labels"
        - $ref: "#/components/parameters/pools"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Specs"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Failed"}
  /v1/pools:
    get:
      operationId: listPools
      tags: [Pools]
      summary: List pools' statuses by name, destroyed ones included
      description: With `fleet`, a short page may have a `next`.
      parameters:
        - $ref: "#/components/parameters/names"
        - $ref: "#/components/parameters/fleets"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Pools"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Failed"}
  /v1/pools/{name}:
    get:
      operationId: getPool
      tags: [Pools]
      summary: Read a pool's status
      description: It is never a 404 after an accepted write.
      parameters:
        - $ref: "#/components/parameters/pool"
      responses:
        "200":
          description: The status.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PoolStatus"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Failed"}
    delete:
      operationId: destroyPool
      tags: [Pools]
      summary: Destroy a pool and all its members, or nothing
      description: Machines that were claimed from it stay.
      parameters:
        - $ref: "#/components/parameters/pool"
        - $ref: "#/components/parameters/idempotencyKey"
        - name: dryRun
          in: query
          description: Answer as the destroy would, and change nothing.
          schema: {type: boolean, default: false}
      responses:
        "200":
          description: What a dry run found.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Reply"}
        "202": {$ref: "#/components/responses/Accepted"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "422": {$ref: "#/components/responses/KeyReused"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Failed"}
  /v1/pools/{name}/scale:
    post:
      operationId: scalePool
      tags: [Pools]
      summary: Set how many members a pool keeps
      parameters:
        - $ref: "#/components/parameters/pool"
        - $ref: "#/components/parameters/idempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Scaling"}
      responses:
        "202": {$ref: "#/components/responses/Accepted"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "422": {$ref: "#/components/responses/KeyReused"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Failed"}
  /v1/pools/{name}/rollout:
    post:
      operationId: steerRollout
      tags: [Pools]
      summary: Pause, resume, undo or restart a pool's rollout
      parameters:
        - $ref: "#/components/parameters/pool"
        - $ref: "#/components/parameters/idempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Steering"}
      responses:
        "202": {$ref: "#/components/responses/Accepted"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "422": {$ref: "#/components/responses/KeyReused"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Failed"}
  /v1/pools/{name}/claims:
    post:
      operationId: claimMember
      tags: [Pools]
      summary: Take an available member out of a pool
      description: >-
        It is then an ordinary machine, and the pool makes another. Send an `Idempotency-Key`, so that a claim whose
        answer was lost gets the same machine again.
      parameters:
        - $ref: "#/components/parameters/pool"
        - $ref: "#/components/parameters/idempotencyKey"
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Claim"}
      responses:
        "201":
          description: The machine is the caller's, and the claim is durable.
          headers:
            Location: {description: The machine's address under /v1/machines., schema: {type: string}}
            ETag: {description: "Its revision in quotes, for `If-Match`.", schema: {type: string}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Status"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409":
          description: >-
            With the type urn:muster:problem:none-available, no member is available now. With another, the pool is
            destroyed or frozen, or its `protect` forbids a `ttl`.
          content:
            application/problem+json:
              schema: {$ref: "#/components/schemas/Problem"}
        "422": {$ref: "#/components/responses/KeyReused"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Failed"}
  /v1/pool-specs:
    get:
      operationId: listPoolSpecs
      tags: [Pools]
      summary: List each pool's spec and count, by name
      description: It leaves out pools that are destroyed, or are going to be, so a short page may have a `next`.
      parameters:
        - $ref: "#/components/parameters/names"
        - $ref: "#/components/parameters/fleets"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PoolSpecs"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Failed"}
  /v1/volumes:
    get:
      operationId: listVolumes
      tags: [Volumes]
      summary: List kept volumes, those of destroyed and forgotten machines included
      description: "`name` is the machine's."
      parameters:
        - $ref: "#/components/parameters/names"
        - $ref: "#/components/parameters/fleets"
        - $ref: "#/components/parameters/accounts"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Volumes"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Failed"}
  /v1/volumes/{machine}/{name}:
    delete:
      operationId: destroyVolume
      tags: [Volumes]
      summary: Delete a kept volume and its data
      description: It is refused while a machine uses the volume, or is protected.
      parameters:
        - {name: machine, in: path, required: true, description: The machine's name., schema: {type: string}}
        - {name: name, in: path, required: true, description: The volume's name., schema: {type: string}}
        - $ref: "#/components/parameters/idempotencyKey"
        - $ref: "#/components/parameters/ifMatch"
        - $ref: "#/components/parameters/ifNoneMatch"
      responses:
        "202": {$ref: "#/components/responses/Accepted"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "412": {$ref: "#/components/responses/PreconditionFailed"}
        "422": {$ref: "#/components/responses/KeyReused"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Failed"}
  /v1/plans:
    post:
      operationId: planFleet
      tags: [Machines]
      summary: Say what applying a fleet would come to
      description: It takes a fresh look at the clouds and writes nothing, so a read-only token may ask.
      parameters:
        - $ref: "#/components/parameters/replace"
        - $ref: "#/components/parameters/prune"
      requestBody: {$ref: "#/components/requestBodies/Fleet"}
      responses:
        "200":
          description: The plan.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Plan"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Failed"}
  /v1/events:
    get:
      operationId: streamStatuses
      tags: [Machines]
      summary: Follow changes as server-sent events
      description: >-
        Only changes are sent, the one that takes a machine out of the filter included. On each connection, open the
        stream, then list, and keep the higher `version` of each name. A comment comes first, and then every 10 s.
      parameters:
        - $ref: "#/components/parameters/names"
        - $ref: "#/components/parameters/fleets"
        - $ref: "#/components/parameters/accounts"
        - $ref: "#/components/parameters/phases"
        - $ref: "#/components/parameters/holds"
        - $ref: "#/components/parameters/labels"
        - $ref: "#/components/parameters/pools"
      responses:
        "200":
          description: Unnamed events. The schema is that of each one's `data`.
          content:
            text/event-stream:
              schema: {$ref: "#/components/schemas/Status"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Failed"}
  /v1/holds:
    get:
      operationId: listHolds
      tags: [Troubles]
      summary: List what suspended machines wait for
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Holds"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Failed"}
  /v1/audit:
    get:
      operationId: listAudit
      tags: [Accounts]
      summary: List the writes that callers have sent, the refused ones too, oldest first
      parameters:
        - {name: actor, in: query, description: Any of these., schema: {type: array, items: {type: string}}}
        - {name: fleet, in: query, description: Any of these., schema: {type: array, items: {type: string}}}
        - {name: since, in: query, description: "A duration such as 2h, a date, or a time.", schema: {type: string}}
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: One page. A team's member gets only the entries of its fleets.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Audit"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Failed"}
  /v1/replays:
    post:
      operationId: replay
      tags: [Troubles]
      summary: Retry every machine whose current error matches, or redrive dead letters
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Replay"}
      responses:
        "200":
          description: What a dry run would do.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Replayed"}
        "202":
          description: What was done.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Replayed"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Failed"}
  /v1/accounts:
    get:
      operationId: listAccounts
      tags: [Accounts]
      summary: List the accounts that provisioners have announced
      responses:
        "200":
          description: All of them.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Accounts"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Failed"}
  /v1/backup:
    get:
      operationId: getBackup
      tags: [Accounts]
      summary: Take a backup of the log and the audit
      description: It needs the right to write, and is no team's. A replica gives one at a time.
      responses:
        "200":
          description: The file that `muster restore` takes. After a failure on the way it lacks its last line, which has the number of records.
          content:
            application/gzip:
              schema: {type: string, format: binary}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Failed"}
  /v1/accounts/{name}/unmanaged:
    get:
      operationId: listUnmanaged
      tags: [Accounts]
      summary: List the instances that no machine has
      description: It takes a fresh look at the cloud, and writes nothing.
      parameters:
        - $ref: "#/components/parameters/account"
      responses:
        "200":
          description: At most 10,000.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Unmanaged"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "424": {$ref: "#/components/responses/CloudFailed"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "501": {$ref: "#/components/responses/CloudCannot"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Failed"}
  /v1/accounts/{name}/pause:
    post:
      operationId: pauseAccount
      tags: [Accounts]
      summary: Send an account no creates or deletes
      parameters:
        - $ref: "#/components/parameters/account"
      responses:
        "200":
          description: The account's provisioner has confirmed it.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Account"}
        "202":
          description: It is recorded, and no provisioner has confirmed it within 10 s.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Account"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Failed"}
  /v1/accounts/{name}/resume:
    post:
      operationId: resumeAccount
      tags: [Accounts]
      summary: End an account's pause
      parameters:
        - $ref: "#/components/parameters/account"
      responses:
        "200":
          description: The account's provisioner has confirmed it.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Account"}
        "202":
          description: It is recorded, and no provisioner has confirmed it within 10 s.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Account"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Failed"}
components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: One of Muster's own tokens or an OIDC access token.}
  parameters:
    machine: {name: name, in: path, required: true, description: The machine's name., schema: {type: string}}
    pool: {name: name, in: path, required: true, description: The pool's name., schema: {type: string}}
    account: {name: name, in: path, required: true, description: The account's name., schema: {type: string}}
    uid:
      name: uid
      in: query
      description: Refuse with a 409 if the name now belongs to another machine.
      schema: {type: string}
    idempotencyKey:
      name: Idempotency-Key
      in: header
      description: For 14 days the same request gets the first answer again, and a different one a 422.
      schema: {type: string, minLength: 1, maxLength: 200}
    ifMatch:
      name: If-Match
      in: header
      description: For a write to one machine. Refuse with a 412 unless it is at this revision, given in quotes.
      schema: {type: string}
    ifNoneMatch:
      name: If-None-Match
      in: header
      description: For a write to one machine. With `*`, refuse with a 412 if the name is in use.
      schema: {type: string}
    prune:
      name: prune
      in: query
      description: Destroy the machines and pools of the body's fleets that it does not list, but no claimed machine.
      schema: {type: boolean, default: false}
    replace:
      name: replace
      in: query
      description: Machines of the fleet that are to be destroyed and made anew.
      schema: {type: array, items: {type: string}}
    names:
      name: name
      in: query
      description: Any of these names.
      schema: {type: array, items: {type: string}}
    fleets:
      name: fleet
      in: query
      description: In any of these fleets.
      schema: {type: array, items: {type: string}}
    accounts:
      name: account
      in: query
      description: In any of these accounts.
      schema: {type: array, items: {type: string}}
    phases:
      name: phase
      in: query
      description: In any of these phases.
      schema: {type: array, items: {$ref: "#/components/schemas/Phase"}}
    holds:
      name: hold
      in: query
      description: In any of these holds.
      schema: {type: array, items: {type: string}}
    pools:
      name: pool
      in: query
      description: A member of any of these pools.
      schema: {type: array, items: {type: string}}
    labels:
      name: label
      in: query
      description: With all of these labels, each as KEY=VALUE.
      schema: {type: array, items: {type: string}}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 500}}
    cursor: {name: cursor, in: query, description: The former page's `next`., schema: {type: string}}
  requestBodies:
    Fleet:
      description: A fleet, or one entry of one. Its syntax is told from its content, whatever the media type.
      required: true
      content:
        application/json:
          schema: {$ref: ./fleet.schema.json}
        application/yaml:
          schema: {$ref: ./fleet.schema.json}
  responses:
    Accepted:
      description: The request is durable.
      headers:
        ETag: {description: "If the reply has one machine and no pool, its revision in quotes, for the next `If-Match`.", schema: {type: string}}
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Reply"}
    BadRequest:
      description: The request is not valid. For a body, `errors` has each mistake with its line.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Unauthorized:
      description: There is no token, or it is unknown, withdrawn or expired.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Forbidden:
      description: The token may only read.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    NotFound:
      description: Nothing has that name.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Conflict:
      description: A machine or pool is protected, belongs to another fleet, has another uid, or is in no state for this.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    PreconditionFailed:
      description: The machine is not as `If-Match` or `If-None-Match` expects.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    CloudFailed:
      description: The cloud refused, or failed. `detail` has its words.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    CloudCannot:
      description: The account's cloud has no such thing.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    TooLarge:
      description: The request is past a limit, which `detail` names.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    KeyReused:
      description: The request's id was used for another request.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    TooManyRequests:
      description: The caller is past its rate, or too many streams are open.
      headers:
        Retry-After: {description: Seconds., schema: {type: integer}}
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Unavailable:
      description: Something that Muster needs does not answer. It is safe to send the same request again.
      headers:
        Retry-After: {description: Seconds., schema: {type: integer}}
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Failed:
      description: Any other failure.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
  schemas:
    Reply:
      description: The answer to a request. Over HTTP it is always accepted, since a refusal is a problem of its own.
      type: object
      required: [requestId, accepted, problem, machines]
      properties:
        requestId: {type: [string, "null"]}
        accepted: {type: boolean}
        problem: {oneOf: [{$ref: "#/components/schemas/Problem"}, {type: "null"}]}
        machines: {type: array, items: {$ref: "#/components/schemas/Receipt"}}
        pools: {type: array, items: {$ref: "#/components/schemas/Receipt"}, description: Absent if there are none.}
        status: {$ref: "#/components/schemas/Status", description: "For a claim on muster.requests, that of the machine which it has got."}
    Receipt:
      description: >-
        A machine's status reflects the request once it has this `uid` and at least this `revision`, and a pool's once
        it has at least this `revision`.
      type: object
      required: [name, fleet, uid, revision, changed]
      properties:
        name: {type: string}
        fleet: {type: string}
        uid: {type: string}
        revision: {type: integer}
        changed: {type: boolean, description: False if there was nothing to do.}
        note: {type: string, description: Why there was nothing to do.}
        action:
          description: What was set going. `join` is for a machine that a pool has taken in.
          type: string
          enum: [create, update, replace, retry, destroy, stop, start, reboot, extend, ready, forget, destroy-volume,
                 join, claim, scale, pause, resume, undo, restart]
    Extension:
      type: object
      required: [by]
      properties:
        by: {type: string, description: "A duration such as 2h. It counts from `expiresAt`, or from now if that is later."}
    Signal:
      type: object
      properties:
        ready: {type: boolean, default: true}
    Scaling:
      type: object
      required: [count]
      properties:
        count: {type: integer, minimum: 0, maximum: 10000}
    Steering:
      type: object
      required: [action]
      properties:
        action: {$ref: "#/components/schemas/RolloutAction"}
    RolloutAction:
      description: >-
        `resume` also releases the brake. `undo` goes back to the last other spec that worked. `restart` replaces every
        member, with the same spec.
      type: string
      enum: [pause, resume, undo, restart]
    Claim:
      type: object
      properties:
        ttl: {type: string, description: "A duration such as 2h, from now. The machine is destroyed when it ends."}
        labels: {type: object, additionalProperties: {type: string}, description: It gets these besides its own.}
    Problem:
      description: An error in the form of RFC 9457.
      type: object
      required: [type, title, status, detail]
      properties:
        type: {type: string, description: "Such as urn:muster:problem:conflict."}
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
        errors: {type: array, items: {$ref: "#/components/schemas/Mistake"}}
    Mistake:
      type: object
      required: [line, message]
      properties:
        line: {type: integer, description: From 1.}
        message: {type: string}
    Status:
      description: A machine's status. It holds no credentials, passwords or user data.
      type: object
      required: [name, fleet, uid, revision, version, account, cloud, phase, since, attempt, zone, size, network,
                 image, instanceId, instanceState, privateAddress, publicAddress, labels, warnings, error, hold,
                 next]
      properties:
        name: {type: string}
        fleet: {type: string}
        uid: {type: string, description: A name that is used again after a destroy gets a new one.}
        revision: {type: integer, description: Counts this uid's accepted writes.}
        version: {type: integer, format: int64, description: "Only grows, across uids too."}
        account: {type: string}
        cloud: {$ref: "#/components/schemas/Cloud"}
        phase: {$ref: "#/components/schemas/Phase"}
        since: {type: string, format: date-time, description: When it entered the phase.}
        attempt: {type: integer}
        zone: {type: [string, "null"]}
        size: {type: [string, "null"]}
        network: {type: [string, "null"]}
        image: {type: [string, "null"]}
        instanceId: {type: [string, "null"]}
        instanceState: {type: [string, "null"], description: The cloud's own word.}
        privateAddress: {type: [string, "null"]}
        publicAddress: {type: [string, "null"]}
        labels: {type: object, additionalProperties: {type: string}}
        warnings: {type: array, items: {$ref: "#/components/schemas/Warning"}}
        error: {oneOf: [{$ref: "#/components/schemas/Error"}, {type: "null"}]}
        hold: {type: [string, "null"], description: The id of the hold that it waits in.}
        next: {oneOf: [{$ref: "#/components/schemas/Next"}, {type: "null"}]}
        protect: {type: boolean}
        obstacle: {oneOf: [{$ref: "#/components/schemas/Obstacle"}, {type: "null"}]}
        ready: {type: [boolean, "null"], description: Null if its spec has no check.}
        expiresAt: {type: [string, "null"], format: date-time, description: When its `ttl` ends.}
        hostname: {type: [string, "null"], description: As the cloud reports it.}
        addresses: {type: array, items: {type: string}, description: "All that it has, the private and the public one first."}
        volumes: {type: array, items: {$ref: "#/components/schemas/KeptVolume"}}
        pool: {type: [string, "null"], description: The pool that it is a member of.}
        claimedFrom: {type: [string, "null"], description: The pool that a claim has taken it out of.}
    PoolStatus:
      type: object
      required: [name, fleet, revision, state, count, members, available, current, accounts, why, error]
      properties:
        name: {type: string}
        fleet: {type: string}
        revision: {type: integer, description: "Counts the name's accepted writes, across destroys too. A claim is not one."}
        state:
          description: At rest are steady, paused, braked and destroyed.
          type: string
          enum: [scaling, rolling, waiting, destroying, steady, paused, braked, destroyed]
        count: {type: integer, description: How many members it is to keep.}
        members: {type: integer, description: Those being deleted included.}
        available: {type: integer, description: "The members that are provisioned, run, and are ready if they have a check."}
        current: {type: integer, description: "The members that have the pool's spec, and need no new instance."}
        accounts: {type: object, additionalProperties: {type: integer}, description: How many members each has.}
        why: {type: string, description: "What it waits for, and what would free it."}
        error:
          description: The cloud's, if one holds or has braked it.
          oneOf: [{$ref: "#/components/schemas/Error"}, {type: "null"}]
    Pools:
      type: object
      required: [pools, next]
      properties:
        pools: {type: array, items: {$ref: "#/components/schemas/PoolStatus"}}
        next: {type: [string, "null"], description: The cursor of the following page.}
    PoolSpecs:
      type: object
      required: [specs, next]
      properties:
        specs: {type: array, items: {$ref: "#/components/schemas/AppliedPool"}}
        next: {type: [string, "null"], description: The cursor of the following page.}
    AppliedPool:
      description: Applying `entry` under `pools` changes nothing. Each secret in it is `(secret)`, which stands for the applied one.
      type: object
      required: [fleet, entry]
      properties:
        fleet: {type: string}
        entry: {$ref: "./fleet.schema.json#/$defs/pool"}
    KeptVolume:
      description: A volume that belongs to a machine's name, and outlives its instances.
      type: object
      required: [machine, name, fleet, account, state, id, sizeGb, type, zone, instanceId, error]
      properties:
        machine: {type: string}
        name: {type: string}
        fleet: {type: string}
        account: {type: string}
        state: {type: string, enum: [creating, attached, detached, destroying]}
        id: {type: [string, "null"], description: "The cloud's, once it is known."}
        sizeGb: {type: integer}
        type: {type: [string, "null"]}
        zone: {type: [string, "null"]}
        instanceId: {type: [string, "null"], description: The instance that has it.}
        error:
          description: Why it cannot be looked for, or deleted.
          oneOf: [{$ref: "#/components/schemas/Error"}, {type: "null"}]
    Volumes:
      type: object
      required: [volumes, next]
      properties:
        volumes: {type: array, items: {$ref: "#/components/schemas/KeptVolume"}}
        next: {type: [string, "null"], description: The cursor of the following page.}
    Specs:
      type: object
      required: [specs, next]
      properties:
        specs: {type: array, items: {$ref: "#/components/schemas/AppliedSpec"}}
        next: {type: [string, "null"], description: The cursor of the following page.}
    AppliedSpec:
      description: Applying `entry` changes nothing. Each secret in it is `(secret)`, which stands for the applied one.
      type: object
      required: [fleet, entry]
      properties:
        fleet: {type: string}
        entry: {$ref: ./fleet.schema.json}
    ConsoleOutput:
      type: object
      required: [name, instanceId, text]
      properties:
        name: {type: string}
        instanceId: {type: string}
        text: {type: string, description: "The last 65,536 characters, with any terminal escapes that the guest printed."}
    Obstacle:
      description: What has suspended or failed a machine. Unlike `error` and `hold`, it stays during a probe or a retry.
      type: object
      required: [hold, since, error]
      properties:
        hold: {type: [string, "null"], description: Null if the machine had failed.}
        since: {type: string, format: date-time, description: When the machine first met it.}
        error: {$ref: "#/components/schemas/Error"}
    Machines:
      type: object
      required: [machines, next]
      properties:
        machines: {type: array, items: {$ref: "#/components/schemas/Status"}}
        next: {type: [string, "null"], description: The cursor of the following page.}
    Phase:
      description: At rest are provisioned, stopped, failed, skipped, destroyed and forgotten.
      type: string
      enum: [pending, provisioning, retrying, suspended, destroying, provisioned, failed, skipped, destroyed,
             stopping, stopped, starting, forgetting, forgotten]
    Cloud:
      type: string
      enum: [aws, azure, openstack, maas]
    Service:
      type: string
      enum: [request-service, provisioner-service, classifier-service]
    Category:
      type: string
      enum: [transient, throttled, conflict, capacity, quota, credentials, permission, missing, invalid, unknown]
    Warning:
      description: Something to know that stops nothing.
      type: object
      required: [kind, message]
      properties:
        kind: {type: string, description: "Such as not-ready, not-running, not-stopped, outdated or overdue."}
        message: {type: string}
    Next:
      description: What happens next.
      type: object
      required: [action, at, service]
      properties:
        action:
          type: string
          enum: [start, create, await-instance, settle, classify, probe, delete, finish-destroy, adopt, power, adjust,
                 release, finish-forget]
        at: {type: string, format: date-time, description: "When it is due. For a wait, its deadline."}
        service: {$ref: "#/components/schemas/Service"}
    Error:
      description: The cloud's own error, and what Muster makes of it.
      type: object
      required: [category, status, code, message, details, limit, requestId, rule, advice]
      properties:
        category: {$ref: "#/components/schemas/Category"}
        status: {type: [integer, "null"], description: The cloud's HTTP status.}
        code: {type: [string, "null"], description: One that starts with `Muster.` is Muster's own finding.}
        message: {type: string}
        details: {type: array, items: {$ref: "#/components/schemas/Detail"}}
        limit: {oneOf: [{$ref: "#/components/schemas/Limit"}, {type: "null"}]}
        requestId: {type: [string, "null"], description: The cloud's id for the call.}
        rule: {type: string, description: The id of the rule that matched.}
        advice: {type: string}
        weak: {type: boolean, description: "Whether the category is a guess, since no rule knows the error well."}
        evidence: {type: [string, "null"], description: "What, besides the error's words, decided what is done."}
    Detail:
      description: A nested cause. The outermost comes first.
      type: object
      required: [message]
      properties:
        code: {type: string}
        message: {type: string}
    Limit:
      type: object
      required: [resource, used, max]
      properties:
        resource: {type: string}
        used: {type: [integer, "null"], format: int64}
        max: {type: [integer, "null"], format: int64}
    CloudError:
      description: An error as the cloud gave it, less secrets.
      type: object
      required: [operation, message, details]
      properties:
        operation: {type: string, enum: [authenticate, create, configure, observe, destroy]}
        status: {type: integer}
        code: {type: string}
        message: {type: string}
        details: {type: array, items: {$ref: "#/components/schemas/Detail"}}
        retryAfter: {type: string, format: duration}
        requestId: {type: string}
    History:
      type: object
      required: [name, events, next]
      properties:
        name: {type: string}
        events: {type: array, items: {$ref: "#/components/schemas/HistoryEntry"}}
        next: {type: [string, "null"], description: The cursor of the following page.}
    HistoryEntry:
      type: object
      required: [version, at, uid, type, writer, actor, phase, attempt, summary, error]
      properties:
        version: {type: integer, format: int64}
        at: {type: string, format: date-time}
        uid: {type: string}
        type: {type: string, description: "The event's type, as on muster.events."}
        writer: {$ref: "#/components/schemas/Service"}
        actor: {type: [string, "null"], description: "Who asked, if it is a request."}
        phase: {$ref: "#/components/schemas/Phase", description: The phase after it.}
        attempt: {type: integer}
        summary: {type: string}
        error: {oneOf: [{$ref: "#/components/schemas/Error"}, {type: "null"}]}
    Holds:
      type: object
      required: [holds, next]
      properties:
        holds: {type: array, items: {$ref: "#/components/schemas/Hold"}}
        next: {type: [string, "null"], description: The cursor of the following page.}
    Hold:
      type: object
      required: [id, account, machines, names, since, error, next]
      properties:
        id: {type: string, description: Such as lab/quota/cores.}
        account: {type: string}
        machines: {type: integer}
        names: {type: array, items: {type: string}, description: The first few of its machines.}
        since: {type: string, format: date-time}
        error: {$ref: "#/components/schemas/Error"}
        next: {oneOf: [{$ref: "#/components/schemas/Next"}, {type: "null"}]}
    Audit:
      type: object
      required: [entries, next]
      properties:
        entries: {type: array, items: {$ref: "#/components/schemas/AuditEntry"}}
        next: {type: [string, "null"], description: The cursor of the following page.}
    AuditEntry:
      description: One write, as far as it is about one fleet.
      type: object
      required: [at, actor, action, fleet, names, more, outcome, detail]
      properties:
        at: {type: string, format: date-time}
        actor: {type: string}
        action: {type: string, description: "Such as apply, destroy, scale or pause."}
        fleet: {type: [string, "null"]}
        names: {type: array, items: {type: string}, description: "Its machines and pools, or its account. At most 1,000."}
        more: {type: integer, description: How many further names there were.}
        outcome: {type: string, enum: [accepted, refused]}
        detail: {type: [string, "null"], description: Why it was refused.}
    Accounts:
      type: object
      required: [accounts]
      properties:
        accounts: {type: array, items: {$ref: "#/components/schemas/Account"}}
    Account:
      type: object
      required: [name, cloud, state, since, paused, error, fileProblem, strays]
      properties:
        name: {type: string}
        cloud: {$ref: "#/components/schemas/Cloud"}
        state: {type: string, enum: [unchecked, working, failing]}
        since: {type: string, format: date-time}
        paused: {type: boolean}
        error: {oneOf: [{$ref: "#/components/schemas/CloudError"}, {type: "null"}]}
        fileProblem:
          description: What is wrong with the accounts file, a line for each mistake. The file is then not followed.
          type: [string, "null"]
        strays:
          description: Instances with this installation's mark that belong to no machine. They are never deleted.
          type: array
          items: {type: string}
    Unmanaged:
      type: object
      required: [account, instances, taken]
      properties:
        account: {type: string}
        instances: {type: array, items: {$ref: "#/components/schemas/UnmanagedInstance"}}
        taken:
          description: The ids of the instances that a machine of this or another installation has.
          type: array
          items: {type: string}
    UnmanagedInstance:
      description: An instance that a machine could adopt.
      type: object
      required: [id, name, state, stray]
      properties:
        id: {type: string}
        name: {type: [string, "null"]}
        state: {type: [string, "null"], description: The cloud's own word.}
        stray: {type: boolean, description: Whether it has this installation's mark.}
        madeFor: {type: [string, "null"], description: "Of a stray, what the cloud shows of the name of the machine that it was made for."}
    Replay:
      description: What is absent matches all.
      type: object
      properties:
        category: {$ref: "#/components/schemas/Category"}
        account: {type: string}
        since: {type: string, description: "A duration such as 2h, a date, or a time with its offset."}
        deadLetters: {type: boolean, description: Redrive dead letters in place of machines.}
        upTo: {type: integer, format: int64, description: "The offset of the last dead letter to redrive, as a dry run gave it."}
        dryRun: {type: boolean}
    Replayed:
      type: object
      required: [dryRun, moved, machines, deadLetters]
      properties:
        dryRun: {type: boolean}
        moved: {type: integer, description: How many of the machines were changed.}
        machines: {type: array, items: {$ref: "#/components/schemas/Receipt"}}
        deadLetters: {type: array, items: {$ref: "#/components/schemas/DeadLetter"}}
    DeadLetter:
      description: Its content is left out, since it may hold secrets.
      type: object
      required: [offset, at, requestId, reason, redriven, refusal]
      properties:
        offset: {type: integer, format: int64}
        at: {type: string, format: date-time}
        requestId: {type: [string, "null"]}
        reason: {type: string, description: Why it became one.}
        redriven: {type: boolean}
        refusal: {type: [string, "null"], description: Why it was not redriven.}
    Plan:
      type: object
      required: [applicable, machines, shortfalls, unlisted]
      properties:
        applicable: {type: boolean, description: False if applying it would be refused.}
        machines: {type: array, items: {$ref: "#/components/schemas/PlannedMachine"}}
        shortfalls: {type: array, items: {$ref: "#/components/schemas/Shortfall"}}
        unlisted: {type: array, items: {$ref: "#/components/schemas/UnlistedMachine"}}
        pools:
          description: The request's, and then the others of its fleets.
          type: array
          items: {$ref: "#/components/schemas/PlannedPool"}
    PlannedPool:
      type: object
      required: [name, fleet, action, outcome, countBefore, count, differences, adds, removes, replaces, updates, takesIn,
                 surge, surgeFits, accounts, volumes, warnings, error, hold, refusal]
      properties:
        name: {type: string}
        fleet: {type: string}
        action:
          description: With `roll`, members are replaced, and with `update` none is. `unlisted` leaves it alone.
          type: string
          enum: [create, roll, update, keep, unlisted, destroy, refuse]
        outcome:
          description: "How its new members would fare: create, wait or fail, which it is for a pool that stays braked. Null if it needs none."
          oneOf: [{$ref: "#/components/schemas/PlanAction"}, {type: "null"}]
        countBefore: {type: [integer, "null"], description: Null if the fleet has no such pool.}
        count: {type: integer}
        differences: {type: array, items: {$ref: "#/components/schemas/Difference"}}
        adds: {type: integer, description: Members that it is short of.}
        removes: {type: integer, description: Members that it has too many.}
        replaces: {type: integer, description: Members that need a new instance.}
        updates: {type: integer, description: Members that follow the spec in place.}
        takesIn: {type: array, items: {type: string}, description: Machines of its fleet that become members.}
        surge: {type: integer, description: How many more members than `count` its roll would have at a time.}
        surgeFits:
          description: Whether the quota has room for those. Null without a surge or the cloud's figures, or if something else would stop new members first.
          type: [boolean, "null"]
        accounts: {type: object, additionalProperties: {type: integer}, description: How many of the added members each would get.}
        volumes:
          description: What becomes of the data volumes of each member that is removed or replaced.
          type: array
          items: {$ref: "#/components/schemas/VolumeFate"}
        warnings: {type: array, items: {$ref: "#/components/schemas/Warning"}}
        error:
          description: Why new members would wait or fail.
          oneOf: [{$ref: "#/components/schemas/Error"}, {type: "null"}]
        hold: {type: [string, "null"], description: The existing hold that would stop them.}
        refusal: {type: [string, "null"], description: Why applying it would be refused.}
    PlannedMachine:
      description: Its zone, size, network and image are those that it has, or is likely to get.
      type: object
      required: [name, fleet, account, action, successor, phase, instanceId, changes, zone, size, network, image,
                 warnings, error, hold, refusal]
      properties:
        name: {type: string}
        fleet: {type: string}
        account: {type: string}
        action: {$ref: "#/components/schemas/PlanAction"}
        successor:
          description: For a replace, what becomes of the new machine.
          oneOf: [{$ref: "#/components/schemas/PlanAction"}, {type: "null"}]
        phase: {oneOf: [{$ref: "#/components/schemas/Phase"}, {type: "null"}], description: Null if the name is free.}
        instanceId: {type: [string, "null"]}
        changes:
          description: The keys that differ from the spec that was last applied.
          type: array
          items: {type: string}
        zone: {type: [string, "null"]}
        size: {type: [string, "null"]}
        network: {type: [string, "null"]}
        image: {type: [string, "null"]}
        warnings: {type: array, items: {$ref: "#/components/schemas/Warning"}}
        error:
          description: Why it would wait, be skipped or fail.
          oneOf: [{$ref: "#/components/schemas/Error"}, {type: "null"}]
        hold: {type: [string, "null"], description: The existing hold that would stop it.}
        refusal: {type: [string, "null"], description: Why applying it would be refused.}
        differences: {type: array, items: {$ref: "#/components/schemas/Difference"}}
        volumes: {type: array, items: {$ref: "#/components/schemas/VolumeFate"}}
        expiresAt: {type: [string, "null"], format: date-time, description: When its `ttl` would end.}
    Difference:
      description: One of the `changes`, with its values as a fleet has them. Secrets are masked.
      type: object
      required: [key, before, after]
      properties:
        key: {type: string}
        before: {description: Null if the key was absent.}
        after: {description: Null if the key is absent.}
    VolumeFate:
      description: What would become of one data volume.
      type: object
      required: [fate]
      properties:
        name: {type: string, description: "Its name in the fleet, or for an adopted instance its id."}
        sizeGb: {type: integer, description: Afterwards.}
        fate: {type: string, enum: [deleted, kept, attached, created, grown]}
    PlanAction:
      type: string
      enum: [create, adopt, replace, update, keep, outdated, wait, skip, fail, refuse]
    Shortfall:
      description: A quota that the new machines would exceed, by the cloud's own figures.
      type: object
      required: [account, resource, needed, free]
      properties:
        account: {type: string}
        resource: {type: string}
        needed: {type: integer, format: int64}
        free: {type: integer, format: int64}
    UnlistedMachine:
      description: A machine of the fleet that the request does not name. It is left alone, unless the request prunes.
      type: object
      required: [name, fleet, account, phase]
      properties:
        name: {type: string}
        fleet: {type: string}
        account: {type: string}
        phase: {$ref: "#/components/schemas/Phase"}
        pruned: {type: boolean, description: Whether applying would destroy it.}
        refusal: {type: string, description: Why pruning it would be refused.}
        volumes: {type: array, items: {$ref: "#/components/schemas/VolumeFate"}}
