# Works on the simulator as it is: ./muster up --detach && ./muster apply examples/azure.yaml --wait
fleet: azure-example
machines:
  - name: front
    count: 3
    account: sim-azure
    image: Canonical:ubuntu-24_04-lts:server:latest
    size: [Standard_D2s_v5, Standard_B2s]
    zone: [1, 2, 3]
    spread: true
    network: main/private
    securityGroups: [web]
    sshKey: ssh-ed25519 AAAAexample  # your public key, whole
    diskGb: 64
    diskType: StandardSSD_LRS
    publicIp: true
    userData: |
      #cloud-config
      packages: [nginx]
    labels: {team: shop}
    azure:
      adminUser: ops
      backendPools: [front/web]

  - name: reports
    account: sim-azure
    image: MicrosoftWindowsServer:WindowsServer:2022-datacenter-g2:latest
    size: Standard_D4s_v5
    network: private
    volumes: [{sizeGb: 512, type: Premium_LRS}]
    azure:
      os: windows
      adminPassword: Change-me-first-1
