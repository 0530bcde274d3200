{{- include "muster.checkValues" .Values }}
{{- $prefix := include "muster.name" . }}
{{- range $component, $workload := include "muster.workloads" . | fromYaml }}
{{- $pods := $workload.pods }}
{{- $selector := include "muster.selector" (list $ $component) | fromYaml }}
{{- $labels := include "muster.labels" (list $ $component) | fromYaml }}
{{- $_ := set $workload "values" $.Values }}
{{- $_ := set $workload "prefix" $prefix }}
{{- $_ := set $workload "tag" (coalesce $pods.imageTag $.Values.image.tag $.Chart.AppVersion) }}
{{- $_ := set $workload "folders" dict }}
{{- range $name, $folder := include "muster.folders" $workload | fromYaml }}
  {{- if or $folder.secret $folder.configMap }}
    {{- $_ := set $workload.folders $name $folder }}
  {{- end }}
{{- end }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $prefix }}-{{ $component }}
  namespace: {{ quote $.Release.Namespace }}
  labels: {{- toYaml $labels | nindent 4 }}
spec:
  replicas: {{ $pods.replicas }}
  selector:
    matchLabels: {{- toYaml $selector | nindent 6 }}
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  {{- /* A replica with an empty database reads the whole log before it is ready. */}}
  progressDeadlineSeconds: 3600
  template:
    metadata:
      {{- /* Without the chart's version, so that an upgrade restarts only the pods that it changes. */}}
      labels: {{- merge dict $selector ($pods.labels | default dict) | toYaml | nindent 8 }}
      {{- with $pods.annotations }}
      annotations: {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ $prefix }}-{{ $component }}
      automountServiceAccountToken: false
      {{- /* Kubernetes would turn each Service's name into variables, which Quarkus can take for settings. */}}
      enableServiceLinks: false
      {{- /* A provisioner drains its calls for up to 25 s. The others have the preStop's 5 s, and 5 s for requests. */}}
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
        {{- range $key, $value := $pods.securityContext }}
        {{ $key }}: {{ toJson $value }}
        {{- end }}
      {{- with $.Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      topologySpreadConstraints:
        {{- range $key, $otherwise := dict "kubernetes.io/hostname" $pods.nodeSpread "topology.kubernetes.io/zone" "ScheduleAnyway" }}
        - topologyKey: {{ $key }}
          maxSkew: 1
          whenUnsatisfiable: {{ $otherwise }}
          labelSelector:
            matchLabels: {{- toYaml $selector | nindent 14 }}
          {{- /* The pods that a rollout is about to remove do not count. */}}
          matchLabelKeys: [pod-template-hash]
        {{- end }}
      {{- range $key, $value := pick $pods "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
      {{- if $value }}
      {{ $key }}: {{ toJson $value }}
      {{- end }}
      {{- end }}
      containers:
        - {{ include "muster.container" $workload | indent 10 | trim }}
      volumes:
        {{- include "muster.volumes" $workload | nindent 8 }}
{{- end }}
