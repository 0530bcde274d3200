{{/* Both templates take a workload, with the chart's `values` and the `prefix` of its objects' names added. */}}

{{/* The variables that are no paths. One that is empty or null is left out, so that the service's default counts. */}}
{{- define "muster.variables" -}}
{{- $values := .values -}}
{{- $database := (get $values.services .service).database -}}
MUSTER_HOST: "0.0.0.0"
MUSTER_PORT: 8080
MUSTER_KAFKA: {{ toJson $values.kafka.bootstrapServers }}
MUSTER_KAFKA_REPLICATION: {{ toJson $values.kafka.replication }}
MUSTER_DB_URL: {{ toJson $database.url }}
MUSTER_DB_USER: {{ toJson $database.user }}
MUSTER_KEEP_HISTORY: {{ toJson $values.keepHistory }}
MUSTER_LOG_JSON: {{ toJson $values.logJson }}
{{- if eq .service "request" }}
MUSTER_STATUS_URL: http://{{ .prefix }}-status:8080
MUSTER_CONSOLE_URL: {{ toJson $values.consoleUrl }}
MUSTER_RATE_LIMIT: {{ toJson $values.rateLimit }}
MUSTER_OTLP_URL: {{ toJson $values.otlpUrl }}
MUSTER_OIDC_ISSUER: {{ toJson $values.oidc.issuer }}
MUSTER_OIDC_AUDIENCE: {{ toJson $values.oidc.audience }}
MUSTER_OIDC_ROLES_CLAIM: {{ toJson $values.oidc.rolesClaim }}
MUSTER_OIDC_WRITER_ROLE: {{ toJson $values.oidc.writerRole }}
MUSTER_OIDC_READER_ROLE: {{ toJson $values.oidc.readerRole }}
MUSTER_OIDC_CA_FILE: {{ toJson $values.oidc.caFile }}
MUSTER_OIDC_CLIENT_ID: {{ toJson $values.oidc.clientId }}
MUSTER_OIDC_SCOPES: {{ toJson $values.oidc.scopes }}
{{- else if .cloud }}
MUSTER_CLOUDS: {{ .cloud }}
MUSTER_PUBLIC_URL: {{ toJson $values.publicUrl }}
{{- end }}
{{- end -}}

{{/*
The folders of /etc/muster. Each has a `secret` or a `configMap`, and is left out if that is not named. With a `key`, it
holds only that key. Its `variable` gets the path of the `key` or `file`, or else of the folder.
*/}}
{{- define "muster.folders" -}}
{{- $values := .values -}}
{{- $own := get $values.services .service -}}
token:
  secret: {{ toJson $values.tokenSecret.name }}
  key: {{ toJson $values.tokenSecret.key }}
  variable: MUSTER_TOKEN_FILE
tokens:
  secret: {{ toJson $values.namedTokensSecret }}
  variable: MUSTER_TOKENS_DIR
database:
  secret: {{ toJson $own.database.passwordSecret.name }}
  key: {{ toJson $own.database.passwordSecret.key }}
  variable: MUSTER_DB_PASSWORD_FILE
kafka:
  secret: {{ $own.kafkaSettingsSecret | default $values.kafka.settingsSecret | toJson }}
  file: client.properties
  variable: MUSTER_KAFKA_SETTINGS_FILE
access:
  configMap: {{ toJson $values.accessConfigMap }}
  key: access.yaml
  variable: MUSTER_ACCESS_FILE
ca:
  configMap: {{ toJson $values.caConfigMap }}
{{- if has .service (list "request" "provisioner") }}
key:
  secret: {{ toJson $values.keySecret.name }}
  key: {{ toJson $values.keySecret.key }}
  variable: MUSTER_KEY_FILE
{{- else }}
policy:
  configMap: {{ toJson $values.policyConfigMap }}
  key: policy.yaml
  variable: MUSTER_POLICY_FILE
{{- end }}
{{- if eq .service "request" }}
notify:
  secret: {{ toJson $values.notifySecret }}
  file: notify.yaml
  variable: MUSTER_NOTIFY_FILE
oidc:
  secret: {{ toJson $values.oidc.clientSecret.name }}
  key: {{ toJson $values.oidc.clientSecret.key }}
  variable: MUSTER_OIDC_CLIENT_SECRET_FILE
{{- else if .cloud }}
{{- $cloud := get $values.clouds .cloud }}
accounts:
  secret: {{ toJson $cloud.accountsSecret }}
  file: accounts.yaml
  variable: MUSTER_ACCOUNTS_FILE
  identityTokenAudience: {{ toJson $cloud.identityTokenAudience }}
{{- end }}
{{- end -}}
