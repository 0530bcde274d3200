# Uses every key of a fleet file.
$schema: fleet.schema.json
requestId: r1
fleet: shop
defaults: {whenBusy: wait}
machines:
  - name: web
    count: 2
    account: sim-openstack
    image: base
    size: [small, medium]
    zone: [az1, az2]
    network: private
    spread: true
    userDataFile: null
    securityGroups: [web]
    sshKey: ops
    diskGb: 40
    diskType: ssd
    volumes: [{sizeGb: 500, type: ssd}, {name: data, sizeGb: 20, keep: true}]
    expand: true
    ready: {http: 8080, path: /healthz, address: private, within: 5m}
    priority: -5
    publicIp: true
    userData: "#cloud-config\n"
    labels: {team: shop}
    giveUpAfter: 30m
    protect: true
    whenBusy: skip
    openstack: {floatingIpNetwork: public}
  - name: batch
    account: sim-aws
    image: base
    size: {cores: 2, memoryGb: 0.5}
    zone: [us-east-1a, us-east-1b]
    firstPlace: 2
    ready: {signal: true}
    ttl: 8h
    aws: {instanceProfile: web, imageOwner: self, spot: true, imdsv2: true, metadataHops: 2, encrypted: true, kmsKey: alias/disks}
  - {name: legacy, account: sim-aws, adopt: i-0123456789abcdef0, ready: {tcp: 22}}
  - name: reports
    account: sim-azure
    image: a:b:c:latest
    size: Standard_B2s
    network: private
    azure:
      os: windows
      adminUser: ops
      adminPassword: Change-me-1
      backendPools: [front/web]
      trustedLaunch: true
      secureBoot: false
      specialized: false
      diskEncryptionSet: /subscriptions/s/resourceGroups/g/providers/Microsoft.Compute/diskEncryptionSets/disks
      encryptionAtHost: true
  - {name: worker, account: sim-maas, maas: {tags: [gpu], pool: batch, cores: 32, memory: 128GiB, erase: quick}}
  - name: node07
    account: sim-maas
    maas:
      hostname: node07
      deploy: false
      storage:
        layout: lvm
        bootDisk: sda
        disks:
          - {name: sdb, partitions: [{sizeGb: 200, format: ext4, mount: /srv, mountOptions: noatime}]}
          - name: sdc
            add: {sizeGb: 900, idPath: /dev/sdc, model: m, serial: s}
            format: xfs
            mount: /backup
            mountOptions: noatime
      interfaces:
        - {name: eno3, mac: "52:54:00:12:34:56", mtu: 9000}
        - {name: bond0, bond: {parents: [eno1, eno2], mode: 802.3ad}, subnet: main, mode: static, address: 10.0.0.7}
        - {name: bond0.100, vlan: {parent: bond0, id: 100}, links: [{subnet: storage, mode: static, address: 10.0.100.7}]}
        - {name: br0, bridge: {parent: eno3}}
pools:
  - name: runner
    count: 3
    account: sim-openstack
    image: base
    size: [small, medium]
    zone: [az1, az2]
    network: private
    spread: true
    firstPlace: null
    userDataFile: null
    securityGroups: [web, default]
    sshKey: ops
    diskGb: 40
    diskType: ssd
    volumes: [{sizeGb: 500, type: ssd}]
    expand: true
    ready: {tcp: 22}
    priority: 5
    publicIp: true
    userData: "#cloud-config\n"
    labels: {team: ci, site: lab}
    giveUpAfter: 30m
    protect: false
    whenBusy: wait
    openstack: {floatingIpNetwork: public}
    aws: null
    azure: null
    maas: null
    rollout: {maxSurge: 2, maxUnavailable: 25%, brakeAfter: 5}
    heal: {after: 10m, atMost: 50%}
    maxAge: 30d
    overflowAfter: 2m
    overflow:
      - account: sim-aws
        image: debian-12
        size: {cores: 2}
        zone: [us-east-1a, us-east-1b]
        network: null
        firstPlace: null
        userDataFile: null
        securityGroups: [ci]
        sshKey: ci
        diskGb: 60
        diskType: gp3
        volumes: null
        expand: false
        ready: {signal: true}
        priority: 0
        publicIp: false
        userData: "#!/bin/sh\n"
        labels: {site: null, billed: "yes"}
        giveUpAfter: 1h
        whenBusy: skip
        openstack: null
        aws: {spot: true}
        azure: null
        maas: null
  - name: store
    account: sim-azure
    image: a:b:c:latest
    size: Standard_B2s
    network: private
    volumes: [{name: data, sizeGb: 20, keep: true}]
    azure: {adminPassword: Change-me-2}
    protect: true
    rollout: {maxSurge: 0, maxUnavailable: 1}
    heal: false
    overflow: [{size: Standard_B2ms}]
