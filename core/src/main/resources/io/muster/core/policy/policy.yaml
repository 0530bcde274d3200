# How much patience each category of error gets. Delays and probe intervals double, up to their maximum.
defaults:
  firstDelay: 1s
  maxDelay: 1m
  probeInterval: 15s
  maxProbeInterval: 2m

transient:
  deadline: 10m          # Longer than a blip is an outage, which is better shown as a suspension.
throttled: {}            # Never runs out: the cloud has said only "later".
conflict:
  retries: 4             # About ten seconds, enough for a lock that another operation holds.
  maxProbeInterval: 30s
capacity:
  retries: 3             # Only for a machine that cannot move; any other goes on to its next place at once.
  maxProbeInterval: 1m   # Each probe is a real create.
quota:
  retries: 0
  probeInterval: 10s     # Most probes are one cheap read. After a refused create, the provisioner waits longer each time.
  maxProbeInterval: 10s
credentials:
  retries: 1             # A token can be revoked while the password is still good.
  probeInterval: 30s     # Repeated bad logins can lock the user out. A changed file is probed at once.
  maxProbeInterval: 5m
permission:
  retries: 0
missing:
  retries: 3             # What was made seconds ago may not be visible yet.
  firstDelay: 2s
invalid:
  retries: 0
unknown:
  retries: 3

# These two lengthen the retries of `missing` and `invalid`, where there is a reason to doubt the error.
weak:
  retries: 4             # 25 to 50 seconds, so a spec that really is wrong still fails within about a minute.
  deadline: 45s
  firstDelay: 4s
  maxDelay: 20s
exists:
  deadline: 3m           # Longer than a cloud takes to show a new thing to all of its services.
  firstDelay: 2s
  maxDelay: 20s
