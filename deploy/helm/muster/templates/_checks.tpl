{{/* Fails with every missing value at once. values.schema.json judges those that are given. */}}
{{- define "muster.checkValues" -}}
{{- $needed := dict
    "image.repository: where you have pushed the images" .image.repository
    "kafka.bootstrapServers: your Kafka's HOST:PORT" .kafka.bootstrapServers
    "tokenSecret.name: the Secret with the main token" .tokenSecret.name
    "keySecret.name: the Secret with the key that seals secrets" .keySecret.name
    "clouds: at least one of aws, azure, openstack and maas" .clouds -}}
{{- range $name, $service := .services -}}
  {{- $_ := set $needed (printf "services.%s.database.url: a JDBC URL" $name) $service.database.url -}}
  {{- $_ := set $needed (printf "services.%s.database.passwordSecret.name: the Secret with its password" $name) $service.database.passwordSecret.name -}}
  {{- if regexMatch "(?i)password=" $service.database.url -}}
    {{- fail (printf "services.%s.database.url must hold no password: use passwordSecret" $name) -}}
  {{- end -}}
{{- end -}}
{{- range $name, $cloud := .clouds -}}
  {{- $_ := set $needed (printf "clouds.%s.accountsSecret: the Secret with its accounts.yaml" $name) $cloud.accountsSecret -}}
{{- end -}}
{{- if or (omit .oidc "clientSecret" | values | compact) .oidc.clientSecret.name -}}
  {{- $_ := set $needed "oidc.issuer: OIDC needs it" .oidc.issuer -}}
  {{- $_ := set $needed "oidc.audience: OIDC needs it" .oidc.audience -}}
{{- end -}}
{{- if or .oidc.clientId .oidc.clientSecret.name -}}
  {{- $_ := set $needed "oidc.clientId: signing in to the console needs it" .oidc.clientId -}}
  {{- $_ := set $needed "consoleUrl: signing in to the console needs it" .consoleUrl -}}
{{- end -}}
{{- if .ingress.enabled -}}
  {{- $_ := set $needed "ingress.host: the Ingress needs it" .ingress.host -}}
{{- end -}}
{{- if .networkPolicy.enabled -}}
  {{- $_ := set $needed "networkPolicy.clients: who may reach request-service" .networkPolicy.clients -}}
{{- end -}}

{{- $missing := list -}}
{{- range $what, $value := $needed -}}
  {{- if not $value -}}
    {{- $missing = append $missing $what -}}
  {{- end -}}
{{- end -}}
{{- if $missing -}}
  {{- fail (printf "These values are missing:\n  %s" (join "\n  " $missing)) -}}
{{- end -}}
{{- end -}}
