# Works on the simulator's accounts:  ./muster apply examples/pool.yaml --wait
# Then try `./muster pools`, `./muster scale runner 5` and `./muster claim runner --ttl 1h`.
fleet: ci
pools:
  - name: runner                # its members are runner-1, runner-2 and so on
    count: 3                    # leave it out once the pool exists, so that this file does not undo `scale`
    account: sim-openstack      # and any other key of a machine, but for `ttl` and `adopt`
    image: base                 # change it, and the members are replaced within the limits of `rollout`
    size: [small, medium]
    zone: [az1, az2, az3]
    spread: true
    network: private
    labels: {role: runner}
    # ready: {tcp: 22}          # on a real cloud, so that a member is available only once it answers

    rollout:
      maxSurge: 1               # the clouds never hold more than four
      maxUnavailable: 0         # a roll never leaves fewer than three available
      brakeAfter: 3             # after three new members in a row have failed, it keeps the old ones
    heal:
      after: 5m                 # a member that is unavailable for this long is replaced
      atMost: 40%               # if more are, it looks like an outage, and none is
    maxAge: 7d                  # older members are rolled

    overflowAfter: 1m           # a member that quota, capacity or credentials hold for this long goes to the next entry
    overflow:                   # each entry lies over the keys above, and null removes one
      - {account: sim-aws, size: t3.small, zone: null, network: null}
