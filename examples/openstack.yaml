# Replace the account, image, sizes, zones, network, security group and key pair with your own.
# As they stand, they are those of the simulator that `./muster up` starts when given no accounts file.
fleet: shop
machines:
  - name: web
    count: 3
    account: sim-openstack
    image: base                 # the newest active image of that name, or an id
    size: [small, medium]       # every zone is tried before the next size
    zone: [az1, az2, az3]
    spread: true
    network: private            # a network or a subnet
    securityGroups: [web]
    sshKey: ops
    publicIp: true              # a floating IP
    openstack: {floatingIpNetwork: public}
    labels: {team: shop, role: web}
    userData: |
      #cloud-config
      packages: [nginx]

  - name: db
    account: sim-openstack
    image: base
    size: medium
    network: private
    diskGb: 40                  # boots from a volume
    diskType: ssd
    volumes:                    # deleted with the machine
      - {sizeGb: 500, type: ssd}
    labels: {team: shop, role: db}
