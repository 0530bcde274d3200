# Lies over deploy/helm/example-values.yaml, and turns on every part of the chart. Nothing is started with it.
image: {repository: team/muster, tag: "7", pullPolicy: Always, pullSecrets: [pull]}
kafka: {settingsSecret: kafka, replication: 3}
namedTokensSecret: tokens
accessConfigMap: access
policyConfigMap: policy
notifySecret: notify
caConfigMap: authorities
consoleUrl: https://muster.example.com
publicUrl: https://ready.example.com
keepHistory: 90d
rateLimit: 1000000
otlpUrl: http://collector:4318
logJson: false
oidc:
  issuer: https://login.example.com
  audience: muster
  rolesClaim: realm_access/roles
  writerRole: "writers: all #1"
  readerRole: "007"
  caFile: /etc/muster/ca/issuer.pem
  clientId: console
  scopes: groups
  clientSecret: {name: oidc}
services:
  request: {kafkaSettingsSecret: request-kafka}
  classifier:
    pods: {replicas: 0, imageTag: "8", nodeSpread: DoNotSchedule}
  provisioner:
    pods:
      resources: {limits: {memory: 2Gi}}
      extraEnv: [{name: FOR_PROVISIONERS, value: "2"}]
clouds:
  aws:
    accountsSecret: muster-aws
    pods:
      replicas: 1
      serviceAccountAnnotations: {example.com/role: provisioner}
      securityContext: {runAsUser: null}
      tolerations: []
      extraEnv: [{name: FOR_AWS, value: "3"}]
  azure: {accountsSecret: muster-azure, identityTokenAudience: "api://AzureADTokenExchange"}
  maas: {accountsSecret: muster-maas}
pods:
  javaOptions: [-XX:+UseSerialGC]
  startupSeconds: 61
  nodeSelector: {kubernetes.io/os: linux}
  tolerations: [{key: platform, operator: Exists}]
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchExpressions: [{key: spot, operator: DoesNotExist}]}]
  priorityClassName: platform
  labels: {team: platform, app.kubernetes.io/component: not-the-selector's}
  annotations: {example.com/note: "true"}
  extraEnv: [{name: FOR_ALL, value: "1"}]
  extraVolumes: [{name: dumps, emptyDir: {}}]
  extraVolumeMounts: [{name: dumps, mountPath: /dumps}]
service: {type: LoadBalancer, port: 80, annotations: {example.com/internal: "true"}}
ingress: {enabled: true, className: proxy, host: muster.example.com, tlsSecret: tls, annotations: {example.com/size: 40m}}
networkPolicy:
  enabled: true
  clients: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: proxy}}}]
  scrapers: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: monitoring}}}]
