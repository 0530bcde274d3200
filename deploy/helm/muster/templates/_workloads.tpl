{{/* Short enough that the longest suffix, -provisioner-openstack, stays within a label's 63 characters. */}}
{{- define "muster.name" -}}
{{- contains "muster" .Release.Name | ternary .Release.Name (print .Release.Name "-muster") | replace "." "-" | trunc 41 | trimAll "-" -}}
{{- end -}}

{{/* Takes the root and a component's name, as a list. So does muster.labels. */}}
{{- define "muster.selector" -}}
app.kubernetes.io/name: muster
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end -}}

{{- define "muster.labels" -}}
{{- $root := first . -}}
{{ include "muster.selector" . }}
app.kubernetes.io/managed-by: {{ $root.Release.Service }}
helm.sh/chart: {{ print $root.Chart.Name "-" $root.Chart.Version | replace "+" "_" }}
{{- end -}}

{{/*
What becomes a Deployment, by its component's name: three services, and a provisioner for each cloud.
Each has `service`, its merged `pods`, and for a provisioner `cloud`.
*/}}
{{- define "muster.workloads" -}}
{{- range $service := list "request" "status" "classifier" }}
{{ $service }}:
  service: {{ $service }}
  pods: {{ include "muster.mergedPods" (list $.Values.pods (get $.Values.services $service).pods) }}
{{- end }}
{{- range $cloud, $values := .Values.clouds }}
provisioner-{{ $cloud }}:
  service: provisioner
  cloud: {{ $cloud }}
  pods: {{ include "muster.mergedPods" (list $.Values.pods $.Values.services.provisioner.pods $values.pods) }}
{{- end }}
{{- end -}}

{{/* Takes a list of `pods` values, of which the later win, and gives JSON. */}}
{{- define "muster.mergedPods" -}}
{{- $merged := dict -}}
{{- range $layer := compact . -}}
  {{- $joined := dict -}}
  {{- range $key := list "extraEnv" "extraVolumes" "extraVolumeMounts" -}}
    {{- $_ := set $joined $key (concat (get $merged $key | default list) (get $layer $key | default list)) -}}
  {{- end -}}
  {{- $merged = mergeOverwrite $merged (deepCopy $layer) $joined -}}
{{- end -}}
{{- toJson $merged -}}
{{- end -}}

{{/*
Takes a memory limit, and gives the heap in MiB. The rest is for classes, compiled code, threads and network buffers.
It is worked out here so that it does not depend on the JVM finding its container's limit.
*/}}
{{- define "muster.heap" -}}
{{- $limit := mul (regexFind "^[0-9]+" . | atoi) (hasSuffix "Gi" . | ternary 1024 1) -}}
{{- if lt $limit 512 -}}
  {{- fail (printf "resources.limits.memory must be at least 512Mi, not %q" .) -}}
{{- end -}}
{{- div (mul (sub $limit 256) 2) 3 -}}
{{- end -}}
