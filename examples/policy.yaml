# Your own rules and policy. Copy this to $MUSTER_HOME/policy.yaml, or name it in MUSTER_POLICY_FILE.
# Check it with: muster explain --policy examples/policy.yaml </dev/null
# Every key is described in docs/reference/errors.md.

rules:
  # A new id adds a rule, which is tried before the shipped ones.
  - id: site.change-freeze
    cloud: openstack
    message: change freeze in effect
    category: conflict
    reason: Our API gateway answers 403 to every write during a freeze.
    advice: See the change calendar. The machine resumes when the freeze ends.

  # A shipped id changes that rule. The keys left out stay as they are.
  - id: openstack.no-valid-host
    advice: Ask the platform team for more hosts, or list another zone.

  # Our images can be private to a project, so this error is about permission and not about a stale token.
  - id: openstack.stale-token
    disabled: true

# For every account.
policy:
  transient:
    deadline: 30m
  quota:
    probeInterval: 30s

# For one account, over the above.
accounts:
  metal:
    defaults:
      firstDelay: 10s
      maxDelay: 5m
    conflict:
      retries: 10
