# The last resort: what the HTTP status alone suggests.
rules:
  - id: status.unauthorized
    status: 401
    category: credentials
    reason: The cloud did not accept who we are.
    advice: Check the account's credentials. Its machines resume by themselves once the file is mended.
  - id: status.forbidden
    status: 403
    category: permission
    reason: We are known, and this action is denied.
    advice: Grant the account this action. The machine resumes by itself.
  - id: status.not-found
    status: 404|410
    category: missing
    reason: Something that the request named does not exist.
    advice: Check the names in the fleet file, and the account's endpoint.
  - id: status.conflict
    status: 409|412|423
    category: conflict
    reason: Something is in the wrong state for now.
    advice: Muster tries again when the other operation has had time to end.
  - id: status.throttled
    status: 429
    category: throttled
    reason: Too many requests.
    advice: Nothing to do. Muster slows the account down and tries again.
  - id: status.server-fault
    status: 408|5\d\d
    category: transient
    reason: The fault is the server's.
    advice: Muster keeps trying. If it lasts, ask the cloud's operator, quoting the request id.
  - id: status.bad-request
    status: 400|405|406|413|414|415|422
    category: invalid
    reason: The cloud says that the request itself is wrong.
    advice: Correct the fleet file as the cloud's message says, and apply it.
