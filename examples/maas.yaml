# Runs as it is on the simulator: ./muster apply examples/maas.yaml --wait
fleet: metal
machines:
  # Any two free nodes that fit, deployed with the storage and network that they have.
  - name: worker
    count: 2
    account: sim-maas
    image: noble
    zone: [az1, az2]
    spread: true
    labels: {team: batch}
    userData: |
      #cloud-config
      package_update: true
    maas: {tags: [gpu], cores: 32, memory: 128GiB, erase: quick}

  # One node by name. It is configured and left Allocated, or skipped if it is not Ready.
  - name: node07
    account: sim-maas
    whenBusy: skip
    maas:
      hostname: node07
      deploy: false
      storage:
        layout: lvm
        bootDisk: sda
        disks:
          - name: sdb
            partitions:
              - {sizeGb: 200, format: ext4, mount: /var/lib/postgresql}
              - {format: xfs, mount: /srv}
          - {name: sdc, format: xfs, mount: /backup, mountOptions: noatime}
      interfaces:
        - {name: bond0, bond: {parents: [eno1, eno2], mode: 802.3ad}, subnet: 10.0.0.0/24, mode: auto}
        - {name: bond0.100, vlan: {parent: bond0, id: 100}, subnet: storage, address: 10.0.100.7}
        - {name: br0, bridge: {parent: eno3}, mode: dhcp}
