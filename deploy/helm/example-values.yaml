# The least that the chart needs. docs/guides/kubernetes.md makes the Secrets that this names.
image:
  repository: YOUR-REPOSITORY
kafka:
  bootstrapServers: kafka:9092
tokenSecret: {name: muster}
keySecret: {name: muster}
services:
  request:
    database:
      url: jdbc:postgresql://postgres/request
      passwordSecret: {name: muster-databases, key: request}
  status:
    database:
      url: jdbc:postgresql://postgres/status
      passwordSecret: {name: muster-databases, key: status}
  classifier:
    database:
      url: jdbc:postgresql://postgres/classifier
      passwordSecret: {name: muster-databases, key: classifier}
  provisioner:
    database:
      url: jdbc:postgresql://postgres/provisioner
      passwordSecret: {name: muster-databases, key: provisioner}
clouds:
  openstack: {accountsSecret: muster-openstack}
