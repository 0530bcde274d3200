# docs/guides/kubernetes.md has the steps, and ../example-values.yaml the least that an installation needs.
# No value here is a secret: each Secret and ConfigMap is one that you make, in the release's namespace.

image:
  # Required. The images are REPOSITORY/request-service and so on. None is published, so build and push your own.
  repository: ""
  # The chart's appVersion if empty.
  tag: ""
  pullPolicy: IfNotPresent
  # Names of Secrets.
  pullSecrets: []

kafka:
  # Required. HOST:PORT, separated by commas.
  bootstrapServers: ""
  # A Secret with `client.properties`, for TLS and SASL. Its other keys lie beside that file, in /etc/muster/kafka.
  settingsSecret: ""
  # The replication factor of the topics that Muster makes. Three if null, or one for each broker if there are fewer.
  replication: null

# Required. The main token, which may do everything.
tokenSecret: {name: "", key: token}
# Required. The key that seals secrets in the log. Only request-service and the provisioners get it.
keySecret: {name: "", key: key}
# A Secret with a key NAME.read or NAME.write for each further token.
namedTokensSecret: ""
# A ConfigMap with `access.yaml`: the teams.
accessConfigMap: ""
# A ConfigMap with `policy.yaml`: your own rules and policy.
policyConfigMap: ""
# A Secret with `notify.yaml`, and each `secretFile` that it names. A webhook's address is often a secret itself.
notifySecret: ""
# A ConfigMap with certificates of your own authorities. Every service has its keys as files in /etc/muster/ca, for a
# database's URL, Kafka's settings, an account or oidc.caFile to name.
caConfigMap: ""

# Where browsers reach the console, for OIDC's redirect and for links in notices.
consoleUrl: ""
# Where instances reach Muster, for ${muster.readyUrl}.
publicUrl: ""
# How long history and destroyed machines are kept, such as 90d. For ever if empty.
keepHistory: ""
# Requests a second for each caller and replica. 1000 if null, and 0 lifts the limit.
rateLimit: null
# An OpenTelemetry receiver that speaks OTLP over HTTP.
otlpUrl: ""
logJson: true

# Off without an issuer. docs/guides/security.md has each setting, and the default of one that is empty.
oidc:
  issuer: ""
  audience: ""
  rolesClaim: ""
  writerRole: ""
  readerRole: ""
  # A path, such as /etc/muster/ca/issuer.pem.
  caFile: ""
  # For signing in to the console.
  clientId: ""
  clientSecret: {name: "", key: client-secret}
  scopes: ""

# Each service needs database.url, a JDBC URL, and database.passwordSecret.name.
# Its kafkaSettingsSecret takes the place of kafka.settingsSecret, for a Kafka user of its own.
# Its `pods` lie over the `pods` below.
services:
  request:
    database: {url: "", user: request, passwordSecret: {name: "", key: password}}
    kafkaSettingsSecret: ""
    pods: {}
  status:
    database: {url: "", user: status, passwordSecret: {name: "", key: password}}
    kafkaSettingsSecret: ""
    pods: {}
  classifier:
    database: {url: "", user: classifier, passwordSecret: {name: "", key: password}}
    kafkaSettingsSecret: ""
    pods: {}
  # The provisioners of all clouds share one database.
  provisioner:
    database: {url: "", user: provisioner, passwordSecret: {name: "", key: password}}
    kafkaSettingsSecret: ""
    pods: {}

# At least one of aws, azure, openstack and maas. Each gets provisioners of its own, which see no other cloud's accounts.
clouds: {}
#  azure:
#    # Required. A Secret with `accounts.yaml`, and each file that it names.
#    accountsSecret: muster-azure
#    # Puts a token of the service account for this audience beside accounts.yaml, as `identity-token`.
#    identityTokenAudience: api://AzureADTokenExchange
#    # These lie over services.provisioner.pods.
#    pods: {}

# For the pods of every service. Where a service or a cloud has `pods` too, maps are merged, the three lists named
# extra... are joined, and any other value is replaced.
pods:
  # 0 stops a service, as a rebuild of its database needs.
  replicas: 2
  # Takes the place of image.tag, to upgrade one service at a time.
  imageTag: ""
  resources:
    # Kubernetes reserves as much memory as the limit, unless less is requested here.
    requests: {cpu: 250m}
    # In whole Mi or Gi, and at least 512Mi. The heap is two thirds of what is above 256Mi, so 512 MiB here.
    # There is no limit on the processor, since it would slow the start and the catching up.
    limits: {memory: 1Gi}
  # These follow the chart's own, so an -Xmx here wins.
  javaOptions: []
  # How long a start may take until the port answers, migrations included. Catching up with the log does not count.
  startupSeconds: 600
  # DoNotSchedule leaves a replica pending where it would otherwise share a node with another.
  nodeSpread: ScheduleAnyway
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""
  labels: {}
  annotations: {}
  # Each Deployment has a service account of its own, with no rights and no token for Kubernetes' API.
  serviceAccountAnnotations: {}
  # The image's user. The group reads the mounted secrets. Set these to null where the cluster assigns its own.
  securityContext: {runAsUser: 10001, runAsGroup: 10001, fsGroup: 10001}
  extraEnv: []
  extraVolumes: []
  extraVolumeMounts: []

# The one address, in front of request-service.
service:
  type: ClusterIP
  port: 8080
  annotations: {}

ingress:
  enabled: false
  className: ""
  # Required if enabled.
  host: ""
  # Leave it empty only if TLS ends elsewhere, since every request carries a token.
  tlsSecret: ""
  annotations: {}

# Limits who may connect to the pods. What they connect to is left open.
networkPolicy:
  enabled: false
  # Required if enabled. Who may reach request-service, as the `from` of a NetworkPolicy's rule.
  clients: []
  # Who may reach every pod, for its metrics.
  scrapers: []
