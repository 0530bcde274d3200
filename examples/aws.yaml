# Works on the simulator's account sim-aws:  ./muster apply examples/aws.yaml --wait
fleet: aws-example
machines:
  - name: aws-web
    count: 3
    account: sim-aws
    image: base                      # the account's own image; another's needs aws.imageOwner
    size: [t3.small, t3.medium]
    zone: [us-east-1a, us-east-1b, us-east-1c]
    network: private                 # a Name tag; the zone picks among the subnets that share it
    spread: true
    securityGroups: [web]
    sshKey: ops
    publicIp: true
    userData: |
      #cloud-config
      package_update: true
    labels: {team: shop}
    aws: {instanceProfile: web}

  - name: aws-batch
    account: sim-aws
    image: base
    size: m5.large
    diskGb: 40
    volumes: [{sizeGb: 500, type: st1}]
    aws: {spot: true}
