{{- range $component, $_ := include "muster.workloads" . | fromYaml }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "muster.name" $ }}-{{ $component }}
  namespace: {{ quote $.Release.Namespace }}
  labels: {{- include "muster.labels" (list $ $component) | nindent 4 }}
spec:
  {{- /* Unlike minAvailable, this lets a drain take a lone replica. */}}
  maxUnavailable: 1
  {{- /* While Kafka is away no pod is ready, and the drain may be what brings it back. */}}
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "muster.selector" (list $ $component) | nindent 6 }}
{{- end }}
