{{/* Each template takes a workload as deployments.yaml has completed it. */}}

{{- define "muster.container" -}}
name: {{ .service }}-service
image: {{ printf "%s/%s-service:%s" .values.image.repository .service .tag | quote }}
imagePullPolicy: {{ .values.image.pullPolicy }}
command:
  - java
  - -Xmx{{ include "muster.heap" (dig "resources" "limits" "memory" "" .pods) }}m
  - -XX:+ExitOnOutOfMemoryError
  {{- range .pods.javaOptions }}
  - {{ quote . }}
  {{- end }}
  - -jar
  - /app/quarkus-run.jar
env:
  {{- include "muster.env" . | nindent 2 }}
ports:
  - {name: http, containerPort: 8080}
{{- /* Only readiness depends on Kafka, the database and catching up. A restart would help with none of them. */}}
startupProbe:
  httpGet: {path: /q/health/live, port: http}
  periodSeconds: 5
  timeoutSeconds: 5
  failureThreshold: {{ div (add .pods.startupSeconds 4) 5 }}
livenessProbe:
  httpGet: {path: /q/health/live, port: http}
  periodSeconds: 10
  timeoutSeconds: 5
  failureThreshold: 6
readinessProbe:
  httpGet: {path: /q/health/ready, port: http}
  periodSeconds: 5
  timeoutSeconds: 5
  failureThreshold: 3
{{- if has .service (list "request" "status") }}
{{- /* Load balancers go on sending requests for a moment after a pod is told to stop. */}}
lifecycle:
  preStop:
    sleep: {seconds: 5}
{{- end }}
resources: {{ toJson .pods.resources }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- /* A service that refuses to start says why in its last lines. */}}
terminationMessagePolicy: FallbackToLogsOnError
{{- /* Whole folders, since Kubernetes never updates a file that is mounted by subPath, and the services reread theirs. */}}
volumeMounts:
  - {name: tmp, mountPath: /tmp}
  {{- range $name, $_ := .folders }}
  - {name: {{ $name }}, mountPath: /etc/muster/{{ $name }}, readOnly: true}
  {{- end }}
  {{- range .pods.extraVolumeMounts }}
  - {{ toJson . }}
  {{- end }}
{{- end -}}

{{- define "muster.env" -}}
{{- $env := dict -}}
{{- range $name, $value := include "muster.variables" . | fromYaml -}}
  {{- if not (has $value (list "" nil)) -}}
    {{- /* toString would write a million as 1e+06. */ -}}
    {{- $_ := set $env $name (dict "name" $name "value" (kindIs "string" $value | ternary $value (toJson $value))) -}}
  {{- end -}}
{{- end -}}
{{- range $name, $folder := .folders -}}
  {{- with $folder.variable -}}
    {{- $path := list "/etc/muster" $name $folder.key $folder.file | compact | join "/" -}}
    {{- $_ := set $env . (dict "name" . "value" $path) -}}
  {{- end -}}
{{- end -}}
{{- if .cloud -}}
  {{- /* A pod keeps its name when its container restarts, and so takes its leases back at once. */ -}}
  {{- $podName := dict "fieldRef" (dict "fieldPath" "metadata.name") -}}
  {{- $_ := set $env "MUSTER_REPLICA" (dict "name" "MUSTER_REPLICA" "valueFrom" $podName) -}}
{{- end -}}
{{- $list := list -}}
{{- range $env -}}
  {{- $list = append $list . -}}
{{- end -}}
{{- range .pods.extraEnv -}}
  {{- if hasKey $env .name -}}
    {{- fail (printf "extraEnv has %s, which the chart or another extraEnv sets already" .name) -}}
  {{- end -}}
  {{- $_ := set $env .name . -}}
  {{- $list = append $list . -}}
{{- end -}}
{{- toYaml $list -}}
{{- end -}}

{{- define "muster.volumes" -}}
- name: tmp
  emptyDir: {sizeLimit: 256Mi}
{{- range $name, $folder := .folders }}
- name: {{ $name }}
  projected:
    {{- /* 0440, in decimal because YAML's versions disagree about octal. */}}
    defaultMode: 288
    sources:
      - {{ empty $folder.secret | ternary "configMap" "secret" }}:
          name: {{ $folder.secret | default $folder.configMap | quote }}
          {{- with $folder.key }}
          items:
            - {key: {{ quote . }}, path: {{ quote . }}}
          {{- end }}
      {{- with $folder.identityTokenAudience }}
      - serviceAccountToken: {audience: {{ quote . }}, expirationSeconds: 3600, path: identity-token}
      {{- end }}
{{- end }}
{{- range .pods.extraVolumes }}
- {{ toJson . }}
{{- end }}
{{- end -}}
