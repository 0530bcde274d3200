{{- /* One for each Deployment, so that a cloud can trust its own provisioners and no other pod. */}}
{{- range $component, $workload := include "muster.workloads" . | fromYaml }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ include "muster.name" $ }}-{{ $component }}
  namespace: {{ quote $.Release.Namespace }}
  labels: {{- include "muster.labels" (list $ $component) | nindent 4 }}
  {{- with $workload.pods.serviceAccountAnnotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
automountServiceAccountToken: false
{{- end }}
