{{- if .Values.networkPolicy.enabled }}
{{- $requestPods := dict "podSelector" (dict "matchLabels" (include "muster.selector" (list . "request") | fromYaml)) }}
{{- $callers := dict "request" .Values.networkPolicy.clients "status" (list $requestPods) }}
{{- range $component, $_ := include "muster.workloads" . | fromYaml }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ include "muster.name" $ }}-{{ $component }}
  namespace: {{ quote $.Release.Namespace }}
  labels: {{- include "muster.labels" (list $ $component) | nindent 4 }}
spec:
  podSelector:
    matchLabels: {{- include "muster.selector" (list $ $component) | nindent 6 }}
  policyTypes: [Ingress]
  {{- /* A rule with an empty `from` would let everybody in, so then there is no rule. */}}
  {{- with concat (get $callers $component | default list) ($.Values.networkPolicy.scrapers | default list) }}
  ingress:
    - from: {{- toYaml . | nindent 8 }}
      ports:
        - port: 8080
  {{- end }}
{{- end }}
{{- end }}
